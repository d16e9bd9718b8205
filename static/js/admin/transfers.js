// What a paste or a drop carries.

const WEB_ADDRESS = /^\s*(https?:\/\/|www\.|data:|blob:)\S+\s*$/i;
const SYSTEM_FILE = /(^|\/)(\.|thumbs\.db$|desktop\.ini$)/i;

export const isField = (element) => Boolean(element.matches?.("textarea, input:is([type=text], [type=search])"));

export const hasAddress = (transfer) =>
  transfer.types.includes("text/uri-list") || WEB_ADDRESS.test(transfer.getData("text/plain"));

// Spreadsheets copy cells as text and as an image too. A copied image may bring its address or name.
export function isText(clipboard) {
  const [text, files] = [clipboard.getData("text/plain").trim(), [...clipboard.files]];
  return !files.length || Boolean(text && !WEB_ADDRESS.test(text) && !files.some(({ name }) => text.includes(name)));
}

export const withPaths = (files) => [...files].map((file) => ({ file, path: file.name }));

// With the files in its folders. It must be called during the event, after which a transfer is empty.
export async function droppedFiles(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  return entries.some((entry) => entry.isDirectory) ? filesIn(entries) : withPaths(transfer.files);
}

async function filesIn(entries) {
  const found = await Promise.all(entries.filter(({ fullPath }) => !SYSTEM_FILE.test(fullPath)).map(filesOf));
  return found.flat();
}

async function filesOf(entry) {
  if (entry.isFile) return [{ file: await new Promise((...then) => entry.file(...then)), path: entry.fullPath.slice(1) }];
  const [reader, entries] = [entry.createReader(), []];
  for (;;) {
    const some = await new Promise((...then) => reader.readEntries(...then)); // a hundred at most
    if (!some.length) return filesIn(entries);
    entries.push(...some);
  }
}
