// Draws a doc comment. Headers mix Markdown, Doxygen, reStructuredText and HTML, so this knows the
// common marks of each, and keeps all else as it was written. It makes only the elements that are
// named here, never takes an attribute from the text, and links only to http and https.
/* global element, code, escaped */
/* exported comment, commentSummary */
"use strict";

// Within a paragraph

const outsideLink = (href, text) =>
    Object.assign(element("a", text), {href, rel: "noreferrer", target: "_blank"});

const URL_SOURCE = "https?://(?:[^\\s<>()\"`]|\\([^\\s()]*\\))*(?:[\\w/=#-]|\\([^\\s()]*\\))";
const withUrl = (source) => new RegExp(source.replace("URL", URL_SOURCE));
const WORD_STYLES = {a: "em", b: "b", c: "code", e: "em", em: "em", p: "code", ref: "code"};
const TAG_STYLES = {c: "code", tt: "code"};

// The mark that starts first wins, and then the one that is listed first.
const MARKS = [
    [withUrl("`([^`<]+) <(URL)>`__?"), (text, url) => outsideLink(url, text)],
    [/(?::[\w:]+:)?(`{1,2})([^`]+)\1/, (_, text) => code(text)],
    [/[\\@]f\$(.+?)[\\@]f\$/s, (text) => code(text.trim())],
    [withUrl("\\[([^[\\]]+)\\]\\((URL)\\)"), (text, url) => outsideLink(url, inline(text))],
    [withUrl("<a href=\"(URL)\">([^<]+)</a>"), (url, text) => outsideLink(url, text)],
    [withUrl("<(URL)>"), (url) => outsideLink(url, url)],
    [withUrl("(URL)"), (url) => outsideLink(url, url)],
    [/(?<![\w*])\*\*(?=[^\s*])([^*]+)(?<=\S)\*\*(?![\w*])/, (text) => element("b", inline(text))],
    // __host__ and __init__() are names.
    [/(?<!\w)__(?!(?:host|device|global|restrict|init|call)__)([a-z][^_]*)__(?![\w(])/,
        (text) => element("b", inline(text))],
    [/(?<![^\s(])\*(?=\w)([^*]+)(?<=\w)\*(?![^\s.,;:)])/, (text) => element("em", inline(text))],
    [/(?<![^\s(])[\\@](a|b|c|em?|p|ref)\s+(\w+(?:(?:::|\.)\w+)*(?:\(\))?)/,
        (command, word) => element(WORD_STYLES[command], word)],
    [/<(b|c|i|em|strong|code|tt|sub|sup)>(.*?)<\/\1>/s,
        (tag, text) => element(TAG_STYLES[tag] || tag, inline(text))],
    [/[\\@]link\s+\S+\s+(.+?)\s*[\\@]endlink/s, (text) => inline(text)],
    [/<br ?\/?>/, () => "\n"],
].map(([pattern, draw]) => ({pattern: new RegExp(pattern, `g${pattern.flags}`), draw}));

function inline(text) {
    const find = ({pattern}, from) => Object.assign(pattern, {lastIndex: from}).exec(text);
    const nodes = [];
    let at = 0;
    let found = MARKS.map((mark) => ({mark, match: find(mark, 0)}));
    while ((found = found.filter(({match}) => match)).length) {
        const first = found.reduce((a, b) => b.match.index < a.match.index ? b : a);
        nodes.push(text.slice(at, first.match.index), first.mark.draw(...first.match.slice(1)));
        at = first.match.index + first.match[0].length;
        for (const each of found.filter(({match}) => match.index < at))
            each.match = find(each.mark, at);
    }
    return [...nodes, text.slice(at)];
}

// Blocks. Each reader takes its lines off the front and returns a node, or returns nothing.

const indentOf = (line) => line.search(/\S|$/);
const isBlank = (line) => !line.trim();

function takeWhile(lines, test) {
    const end = lines.findIndex((line, i) => !test(line, i));
    return lines.splice(0, end < 0 ? lines.length : end);
}

function dedented(lines) {
    const indent = Math.min(...lines.filter((line) => !isBlank(line)).map(indentOf));
    return lines.map((line) => line.slice(indent));
}

// A table or a diagram needs its columns kept, and scrolls. Code wraps.
const hasColumns = (line) => /^\s*(\|.*\||[+|][-=+| ]{4,})\s*$|[^\s.:] {3,}\S.* {3,}\S/.test(line);

function verbatim(lines) {
    const text = dedented(lines).join("\n").replace(/^\n+|\s+$/g, "");
    return element(lines.some(hasColumns) ? "pre.columns" : "pre", text);
}

const FENCE = /^\s*(?:(```|~~~)[\w+]*|[\\@](code|verbatim)(?:\{.*\})?|[\\@]f(\[)|<(pre)>)\s*$/;

function readFence(lines) {
    const [opens, ticks, command, formula] = FENCE.exec(lines[0]) || [];
    if (!opens)
        return null;
    const end = ticks ? escaped(ticks) : command ? `[\\\\@]end${command}`
        : formula ? "[\\\\@]f\\]" : "</pre>";
    lines.shift();
    const body = takeWhile(lines, (line) => !new RegExp(`^\\s*${end}\\s*$`).test(line));
    lines.shift();
    return verbatim(body);
}

const capitalized = (word) => word[0].toUpperCase() + word.slice(1);

function readDirective(lines) {
    const [opens, name, rest] = /^\s*\.\. ([\w-]+)::\s*(.*)/.exec(lines[0]) || [];
    if (!opens)
        return null;
    const indent = indentOf(lines.shift());
    const body = dedented(takeWhile(lines, (line) => isBlank(line) || indentOf(line) > indent));
    if (/^(code|code-block|sourcecode|math)$/.test(name))
        return verbatim(name === "math" ? [rest, ...body] : body);
    return element("div", element("b", `${capitalized(name)}:`), blocks([rest, ...body]));
}

function readColumns(lines) {
    return hasColumns(lines[0]) && verbatim(takeWhile(lines, (line) => !isBlank(line)));
}

function looksLikeCode(line) {
    const letters = line.replace(/[^\p{L}`]/gu, "");
    return /[;{}]\s*$|^\s*(\/\/|>>>|[\w.:[\]]+( = |\())/.test(line) ||
        !letters.includes("`") && letters.length * 2 < line.trim().length;
}

// Prose is often indented too.
function readIndentedCode(lines) {
    const end = lines.findIndex((line) => indentOf(line) < 2 || isBlank(line));
    const block = lines.slice(0, end < 0 ? lines.length : end);
    return block.filter(looksLikeCode).length * 2 > block.length &&
        verbatim(lines.splice(0, block.length));
}

function readHeading(lines) {
    const [, text] = /^#{1,6} +(.*)/.exec(lines[0]) || [];
    return text && lines.shift() && element("p", element("b", inline(text)));
}

const ITEM = /^\s*(?:[-*+]|-#|[\\@]li|(\d+)[.)]) +(?=\S)/;
const SECTIONS = {
    attention: "Attention", bug: "Bug", deprecated: "Deprecated", details: "", exception: "Throws",
    note: "Note", param: "Parameter", post: "Postcondition", pre: "Precondition", remark: "Remark",
    remarks: "Remarks", result: "Returns", return: "Returns", returns: "Returns", retval: "Returns",
    sa: "See", see: "See", short: "", since: "Since", test: "Test", throw: "Throws",
    throws: "Throws", todo: "To do", tparam: "Template parameter", warning: "Warning",
};
const SECTION = new RegExp(`^\\s*[\\\\@](${Object.keys(SECTIONS).join("|")})\\b:?\\s*`);
const RST_EDGE = /^\s*[\\@](end)?rst\s*$/;

const startsBlock = (line) => isBlank(line) || hasColumns(line) ||
    [FENCE, ITEM, SECTION, RST_EDGE, /^\s*\.\. [\w-]+::/].some((start) => start.test(line));

// Lines are filled again for the reader's window, but for breaks that the writer seems to mean.
function prose(lines) {
    const isMeant = (line, next) =>
        /:$/.test(line) || /^\s*[\w`]+: /.test(next) || line.length + next.search(/\S\s|$/) < 40;
    return inline(lines.map((line, i) =>
        (i ? isMeant(lines[i - 1], line) ? "\n" : " " : "") + line.trim()).join(""));
}

const takeParagraph = (lines) => takeWhile(lines, (line, i) => !i || !startsBlock(line));

function readList(lines) {
    const [opens, number] = ITEM.exec(lines[0]) || [];
    if (!opens)
        return null;
    const list = number ? Object.assign(element("ol"), {start: number}) : element("ul");
    const indent = indentOf(lines[0]);
    const continues = (line = "") => ITEM.test(line) && indentOf(line) === indent &&
        Boolean(ITEM.exec(line)[1]) === Boolean(number);
    while (continues(lines[0])) {
        const [first, ...rest] = takeParagraph(lines);
        const item = element("li", prose([first.replace(ITEM, ""), ...rest]));
        while (ITEM.test(lines[0] || "") && indentOf(lines[0]) > indent)
            item.append(readList(lines));
        list.append(item);
    }
    return list;
}

function readParagraph(lines) {
    const [first, ...rest] = takeParagraph(lines);
    const label = SECTIONS[(SECTION.exec(first) || [])[1]];
    return element("p", label && [element("b", `${label}:`), " "],
        prose([first.replace(SECTION, ""), ...rest]));
}

const READERS = [
    readFence, readDirective, readColumns, readHeading, readList, readIndentedCode, readParagraph,
];

function blocks(lines, most = Infinity) {
    const nodes = [];
    while (nodes.length < most) {
        takeWhile(lines, (line) => isBlank(line) || RST_EDGE.test(line));
        if (!lines.length)
            break;
        nodes.push(READERS.reduce((node, read) => node || read(lines), null));
    }
    return nodes;
}

const comment = (doc, spec = "div.doc") => element(spec, blocks(doc.split("\n")));

// Its first block.
const commentSummary = (doc) => element("div.doc.summary", blocks(doc.split("\n"), 1));
