// What the inventory holds: a frame of the atlas, a name, and a line about it.
export const GOODS = [
  [
    'rose/blossom',
    'Duchess’s favour',
    'Worn at the first figure of the dance, and given away at the last.',
  ],
  ['gold/moth', '金色の蛾', '月夜にだけ現れる。「灯りに近づけないこと。」と書いてある。'],
  ['jade/leaf', 'ورقة اليشم', 'ورقة لا تذبل أبدًا، وتشفي 25 نقطة من الصحة.'],
  ['iris/spark', 'ประกายดาว', 'แสงเล็กๆ ที่ส่องทางให้นักเดินทางในคืนที่มืดมิด'],
  ['gold/petal', 'Лепесток зари', 'Тёплый на ощупь. Светится, пока играет музыка.'],
  ['iris/blossom', '보랏빛 꽃', '밤에만 피는 꽃으로, 춤을 한 곡 더 출 수 있게 해 줍니다.'],
  ['rose/moth', 'गुलाबी पतंगा', 'यह छोटा साथी अँधेरे में रास्ता दिखाता है।'],
  ['jade/spark', '翡翠之光', '据说能让时间慢下来，但只有一支舞那么久。'],
  ['rose/spark', 'Party kit 🎉🎻', 'Enough for the whole family 👨‍👩‍👧‍👦, with a fiddle to spare.'],
];
