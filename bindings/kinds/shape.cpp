// DrawNodes, LayerColors, Polylines and Points. JavaScript writes a shape's arrays by itself.
#include <emscripten/bind.h>

#include "kinds/shape/fill_assembler.h"
#include "kinds/shape/path_data.h"
#include "kinds/shape/series_assembler.h"
#include "kinds/shape/shape_assembler.h"
#include "page.h"

namespace quadrille {
namespace {

Shape& shapeOf(uint32_t node) {
    return page().nodes.data<PaintedShape>(slotOf(node)).shape;
}

// Gives an array exactly so much room, and returns its address.
template <class T>
uintptr_t setRoom(std::vector<T>& items, uint32_t count) {
    std::vector<T> resized(count);
    std::copy_n(items.begin(), std::min<size_t>(count, items.size()), resized.begin());
    items = std::move(resized);
    return addressOf(items.data());
}

// Writes subpaths as Verbs and numbers again, with only Move, Line, Cubic, Arc, Box and Close. An
// arc also has its end.
class PlainPath final : public PathSink {
public:
    void start(glm::dvec2 point) override { put(Verb::Move, point); }
    void line(glm::dvec2 end) override { put(Verb::Line, end); }
    void cubic(glm::dvec2 first, glm::dvec2 second, glm::dvec2 end) override {
        put(Verb::Cubic, first, second, end);
    }
    void arc(const Arc& arc, glm::dvec2 end) override { put(Verb::Arc, arc, end); }
    void close() override { put(Verb::Close); }
    bool takeBox(const RoundedBox& box) override {
        put(Verb::Box, box);
        return true;
    }

private:
    template <class... Parts>
    static void put(Verb verb, const Parts&... parts) {
        const auto append = [](const auto& part) {
            const auto* words = reinterpret_cast<const uint32_t*>(&part);
            page().scratch.insert(page().scratch.end(), words,
                                  words + sizeof part / sizeof(uint32_t));
        };
        append(static_cast<double>(verb));
        (append(parts), ...);
    }
};

// Leaves the path of an operation in the scratch memory, and returns how many numbers it has.
uint32_t spellPath(uint32_t node, uint32_t operation) {
    Shape& shape = shapeOf(node);
    shape.survey();
    page().scratch.clear();
    PlainPath sink;
    walkPath(shape.pathOf(operation), sink);
    return page().scratch.size() / 2;
}

// Reads the text in the scratch memory, and leaves there its numbers and then its `ends`. `results`
// has how many there are of each, the place of any mistake or else -1, and a plain path's bounds.
uintptr_t readPath(uint32_t length, bool isPlain) {
    const PathData data =
        readPathData({page().textAt(0), length}, isPlain ? PathVerbs::Plain : PathVerbs::Any);
    const Box box = isPlain ? boundsOfPlainPath(data.numbers) : Box{};
    page().results = {static_cast<double>(data.numbers.size()),
                      static_cast<double>(data.ends.size()),
                      data.mistake ? static_cast<double>(*data.mistake) : -1,
                      box.low.x,
                      box.low.y,
                      box.high.x,
                      box.high.y};
    std::vector<uint32_t>& scratch = page().scratch;
    const auto* words = reinterpret_cast<const uint32_t*>(data.numbers.data());
    scratch.assign(words, words + 2 * data.numbers.size());
    scratch.insert(scratch.end(), data.ends.begin(), data.ends.end());
    return addressOf(scratch.data());
}

Series& seriesOf(uint32_t node) {
    return page().nodes.data<Series>(slotOf(node));
}

// Where JavaScript leaves new arrays, so that bad ones change nothing.
Series& incoming() {
    static Series spare;
    return spare;
}

// Leaves in `results` the addresses of its positions, colours and sizes.
void locateArrays(const Series& series) {
    page().results = {static_cast<double>(addressOf(series.positions.data())),
                      static_cast<double>(addressOf(series.colors.data())),
                      static_cast<double>(addressOf(series.sizes.data()))};
}

void stageSeries(uint32_t positions, uint32_t colors, uint32_t sizes, bool areFloats) {
    using enum SeriesPositions::Precision;
    incoming().positions.resize(positions, areFloats ? Single : Double);
    incoming().colors.resize(colors);
    incoming().sizes.resize(sizes);
    locateArrays(incoming());
}

// Measures the staged positions. Returns the index of the first coordinate out of range, or -1.
int findBadCoordinate() {
    SeriesPositions& positions = incoming().positions;
    positions.measure(0, positions.size());
    const std::optional<size_t> index = positions.findOutOfRange();
    return index ? static_cast<int>(*index) : -1;
}

// Takes the staged arrays that are named. False if there are too many nodes.
bool replaceSeries(uint32_t node, bool positions, bool colors, bool sizes) {
    Series& series = seriesOf(node);
    const size_t count = (positions ? incoming() : series).positions.size();
    const bool hasRoom = kind<SeriesAssembler>().reserve(page().nodes, slotOf(node), count);
    if (hasRoom && positions) std::swap(series.positions, incoming().positions);
    if (hasRoom && colors) series.colors.swap(incoming().colors);
    if (hasRoom && sizes) series.sizes.swap(incoming().sizes);
    SeriesAssembler::refresh(page().nodes, slotOf(node), 0, series.positions.size());
    return hasRoom;
}

// Copies the staged arrays to `first` on.
void updateSeries(uint32_t node, uint32_t first) {
    Series& series = seriesOf(node);
    const auto copy = [&](const auto& from, auto& to) {
        if (!from.empty()) std::ranges::copy(from, &to[first]);
    };
    series.positions.overwrite(first, incoming().positions);
    copy(incoming().colors, series.colors);
    copy(incoming().sizes, series.sizes);
    SeriesAssembler::refresh(page().nodes, slotOf(node), first,
                             first + incoming().positions.size());
}

// Its size, its hit width and its picture's height to its width arrive in `results`.
void styleSeries(uint32_t node, uint32_t mode, int32_t color, uint32_t picture, bool isOnScreen,
                 bool isSmooth) {
    Series& series = seriesOf(node);
    series.mode = static_cast<Series::Mode>(mode);
    series.color = static_cast<uint32_t>(color);
    series.picture = {picture};
    series.isOnScreen = isOnScreen;
    series.isSmooth = isSmooth;
    series.size = page().results[0];
    series.hitWidth = page().results[1];
    series.aspect = page().results[2];
    SeriesAssembler::refresh(page().nodes, slotOf(node), 0, 0);
}

// The point arrives in `results`.
int seriesIndexAt(uint32_t node) {
    const auto index = SeriesAssembler::indexAt(page().nodes, slotOf(node),
                                                {page().results[0], page().results[1]});
    return index ? static_cast<int>(*index) : -1;
}

// Zero past the last.
uint32_t seriesBlock(uint32_t node, uint32_t index) {
    return index < seriesOf(node).blocks.size() ? seriesOf(node).blocks[index].node.bits : 0;
}

}  // namespace

EMSCRIPTEN_BINDINGS(shapeLayout) {
    using namespace emscripten;
    constant("MAX_PATH_POINTS", kMaxPathPoints);
    constant("MAX_SERIES_POINTS", kMaxSeriesPoints);
    constant("VERB_move", static_cast<int>(Verb::Move));
    constant("VERB_line", static_cast<int>(Verb::Line));
    constant("VERB_quadratic", static_cast<int>(Verb::Quadratic));
    constant("VERB_cubic", static_cast<int>(Verb::Cubic));
    constant("VERB_arc", static_cast<int>(Verb::Arc));
    constant("VERB_arcTo", static_cast<int>(Verb::ArcTo));
    constant("VERB_ellipse", static_cast<int>(Verb::Ellipse));
    constant("VERB_box", static_cast<int>(Verb::Box));
    constant("VERB_close", static_cast<int>(Verb::Close));
    constant("OPERATION_TYPE_fill", static_cast<int>(Operation::Type::Fill));
    constant("OPERATION_TYPE_stroke", static_cast<int>(Operation::Type::Stroke));
    constant("OPERATION_TYPE_shadow", static_cast<int>(Operation::Type::Shadow));
    constant("PAINT_TYPE_linear", static_cast<int>(PaintType::Linear));
    constant("PAINT_TYPE_radial", static_cast<int>(PaintType::Radial));
    constant("PAINT_TYPE_pattern", static_cast<int>(PaintType::Pattern));
    constant("SHAPE_count", Shape::kCountAt);
    constant("SHAPE_cleared", Shape::kClearedAt);
    constant("SHAPE_firstNumber", Shape::kFirstNumber);
    // Each is counted in the field's own unit.
    constant("OPERATION_BYTES", sizeof(Operation));
    constant("OPERATION_type", offsetof(Operation, type));
    constant("OPERATION_rule", offsetof(Operation, rule));
    constant("OPERATION_cap", offsetof(Operation, cap));
    constant("OPERATION_join", offsetof(Operation, join));
    constant("OPERATION_align", offsetof(Operation, align));
    constant("OPERATION_paintType", offsetof(Operation, paintType));
    constant("OPERATION_isOnScreen", offsetof(Operation, isOnScreen));
    constant("OPERATION_continues", offsetof(Operation, continues));
    constant("OPERATION_color", offsetof(Operation, color) / 4);
    constant("OPERATION_first", offsetof(Operation, first) / 4);
    constant("OPERATION_end", offsetof(Operation, end) / 4);
    constant("OPERATION_paint", offsetof(Operation, paint) / 4);
    constant("OPERATION_extras", offsetof(Operation, extras) / 4);
    constant("OPERATION_width", offsetof(Operation, width) / 8);
    constant("STROKE_miterLimit", offsetof(StrokeExtras, miterLimit) / 8);
    constant("STROKE_hitWidth", offsetof(StrokeExtras, hitWidth) / 8);
    constant("STROKE_dashOffset", offsetof(StrokeExtras, dashOffset) / 8);
    constant("STROKE_dashCount", offsetof(StrokeExtras, dashCount) / 8);
    constant("STROKE_dashes", sizeof(StrokeExtras) / 8);
    constant("PAINT_frame", offsetof(PaintSettings, frame) / 8);
    constant("PAINT_isOpaque", offsetof(PaintSettings, isOpaque) / 8);
    constant("PAINT_repeats", offsetof(PaintSettings, repeats) / 8);
    constant("PAINT_placement", offsetof(PaintSettings, placement) / 8);
    constant("PAINT_spread", offsetof(PaintSettings, spread) / 8);
    constant("PAINT_focus", offsetof(PaintSettings, focus) / 8);
    constant("PAINT_NUMBERS", sizeof(PaintSettings) / 8);
    enum_<Cap>("Cap")
        .value("butt", Cap::Butt)
        .value("round", Cap::Round)
        .value("square", Cap::Square);
    enum_<Join>("Join")
        .value("miter", Join::Miter)
        .value("round", Join::Round)
        .value("bevel", Join::Bevel);
    enum_<Align>("Align")
        .value("center", Align::Center)
        .value("inside", Align::Inside)
        .value("outside", Align::Outside);
    enum_<Spread>("Spread")
        .value("pad", Spread::Pad)
        .value("repeat", Spread::Repeat)
        .value("reflect", Spread::Reflect);
    enum_<FillRule>("FillRule")
        .value("nonzero", FillRule::NonZero)
        .value("evenodd", FillRule::EvenOdd);
    enum_<Series::Mode>("SeriesMode")
        .value("strip", Series::Mode::Strip)
        .value("segments", Series::Mode::Segments)
        .value("circle", Series::Mode::Circle)
        .value("square", Series::Mode::Square)
        .value("picture", Series::Mode::Picture);
}

EMSCRIPTEN_BINDINGS(shape) {
    using namespace emscripten;
    function("makeShape", &makeKind<ShapeAssembler>);
    function("makeFill", &makeKind<FillAssembler>);
    function(
        "setNumberRoom",
        +[](uint32_t node, uint32_t count) { return setRoom(shapeOf(node).numbers, count); });
    function(
        "setOperationRoom",
        +[](uint32_t node, uint32_t count) { return setRoom(shapeOf(node).operations, count); });
    function(
        "setShapeSmooth", +[](uint32_t node, bool isSmooth) {
            page().nodes.edit<PaintedShape>(slotOf(node)).shape.isSmooth = isSmooth;
        });
    function("markAsIcon", +[](uint32_t node) { shapeOf(node).isIcon = true; });
    function("readPath", &readPath);
    function("spellPath", &spellPath);

    function("makeSeries", &makeKind<SeriesAssembler>);
    function("stageSeries", &stageSeries);
    function("findBadCoordinate", &findBadCoordinate);
    function("replaceSeries", &replaceSeries);
    function("updateSeries", &updateSeries);
    function("styleSeries", &styleSeries);
    function("locateSeries", +[](uint32_t node) { locateArrays(seriesOf(node)); });
    function("seriesIndexAt", &seriesIndexAt);
    function("seriesBlock", &seriesBlock);
}

}  // namespace quadrille
