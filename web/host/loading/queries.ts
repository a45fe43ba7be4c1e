// What becomes of an address's query. Its parameters are never decoded or spelt again, since a
// signature covers their exact text.

const SIGNATURE = /^((x-amz-|x-goog-)?signature|sig)$/i;
// What CloudFront, S3 and Google Cloud write beside a signature, and what Azure does.
const SIGNING =
  /^(x-(amz|goog)-.*|signature|expires|policy|key-pair-id|keyname|urlprefix|hash-algorithm|(awsaccesskey|googleaccess)id)$/i;
const AZURE_SIGNING = /^(sig|s[eiprstv]|sdd|ses|sip|spr|srt|ss|sk(oid|tid|[estv])|s[au]oid|scid)$/;

const parametersOf = ({ search }: URL): string[] => search.slice(1).split('&').filter(Boolean);
const nameOf = (parameter: string): string => parameter.split('=', 1)[0]!;
const isSigned = (url: URL): boolean => parametersOf(url).some((p) => SIGNATURE.test(nameOf(p)));

/** Origins would not do: a `blob:` address has that of its page, and takes no query. */
function shareServer(a: URL, b: URL): boolean {
  return a.host !== '' && a.host === b.host && a.protocol === b.protocol;
}

/**
 * Gives `url` the parameters of `from` that it lacks. It gains none if it is on another server, or
 * has a signature of its own.
 */
export function inheritQuery(url: URL, from: URL): void {
  if (!shareServer(url, from) || isSigned(url)) return;
  const own = parametersOf(url);
  const names = new Set(own.map(nameOf));
  const gained = parametersOf(from).filter((each) => !names.has(nameOf(each)));
  if (gained.length > 0) url.search = [...own, ...gained].join('&');
}

/** Takes out its signature, and what it would inherit again from a file at `from`. */
export function dropSignature(url: URL, from: URL | null): void {
  const parameters = parametersOf(url);
  const inherited = from && shareServer(url, from) ? parametersOf(from) : [];
  const signing = parameters.map(nameOf).includes('sig') ? AZURE_SIGNING : SIGNING;
  const signed = isSigned(url);
  const kept = parameters.filter(
    (each) => !inherited.includes(each) && !(signed && signing.test(nameOf(each))),
  );
  if (kept.length < parameters.length) url.search = kept.join('&');
}
