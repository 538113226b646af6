// The three views of whatever passes the search and the filters: a table, a tree and the findings.
/* global audit, listed, classes, findings, wrappedBy, severityOf, groupBy, signatureQuery, wordsOf,
   membersWith, recall, remember, element, code, nameLink, nameLinks, typed, declaration, tagsOf,
   commentSummary, treeClasses, treeView */
/* exported VIEWS, findingText */
"use strict";

// A table starts short, so that typing stays quick in a library of thousands of ops.
const FIRST_ROWS = 50;
const MORE_ROWS = 200;
const HITS_IN_A_ROW = 3;

function table(id, headings, items, cellsOf) {
    const body = element("tbody");
    const more = element("button");
    const growTo = (count) => {
        for (const item of items.slice(body.rows.length, count))
            body.append(element("tr", cellsOf(item).map((cell) => element("td", cell))));
        more.textContent = `Show more (${items.length - body.rows.length} left)`;
        more.hidden = body.rows.length === items.length;
    };
    const grow = () => {
        growTo(body.rows.length + MORE_ROWS);
        remember(`rows of ${id}`, body.rows.length);
    };
    more.addEventListener("click", () => {
        const shown = body.rows.length;
        grow();
        (body.rows[shown].querySelector("a") || more).focus();
    });
    // The last table on the page grows by itself, as it buries no other.
    new IntersectionObserver(([{isIntersecting}], observer) => {
        if (!more.isConnected || more.nextSibling)
            observer.disconnect();
        else if (isIntersecting)
            grow();
    }, {rootMargin: "600px"}).observe(more);
    growTo(recall(`rows of ${id}`) || FIRST_ROWS);
    const head = element("thead", element("tr", headings.map((text) => element("th", text))));
    return [element("table", head, body), more];
}

// In a narrow column, a long name or path breaks between its parts.
function breakable(node) {
    const parts = node.textContent.split(/(?<=::|\/)/);
    node.replaceChildren(...parts.flatMap((part) => [part, element("wbr")]));
    return node;
}

// Where the search's words stand, if the row itself doesn't show that.
function hits(entry, cells, words) {
    const shown = cells.map((cell) => cell.textContent).join("\n").toLowerCase();
    const unseen = words.filter((word) => !shown.includes(word));
    const members = unseen.length ? membersWith(entry, unseen).slice(0, HITS_IN_A_ROW) : [];
    return members.length && element("div.hits", members.map(declaration));
}

function entryCells(entry, declarations, words) {
    const doc = entry.doc || entry.summary;
    const wrapped = wrappedBy(entry.name).map(({name}) => name);
    const name = element("div",
        element("p", code(breakable(nameLink(entry.name, "a.name")))),
        entry.base && element("p.faint", code(":\u00a0", nameLink(entry.base))),
        breakable(element("p.place", entry.place)));
    const content = element("div",
        doc && commentSummary(doc),
        declarations.map(declaration),
        entry.text && element("p", code("= ", typed(entry))),
        wrapped.length ? element("p", "Wraps ", nameLinks(wrapped))
            : entry.explanation && element("p.faint", `Skipped: ${entry.explanation}.`));
    return [name, [content, hits(entry, [name, content], words), element("p.tags", tagsOf(entry))]];
}

// A question about signatures is answered in each row.
function entriesView(shown, state) {
    const declarationsOf = signatureQuery(state) ||
        (({constants, makers, values}) => [...constants, ...makers, ...values]);
    const headings = [HEADINGS[0], state.method.trim() ? "Methods" : HEADINGS[1]];
    return table("classes", headings, shown,
        (entry) => entryCells(entry, declarationsOf(entry), wordsOf(state.search)));
}

const findingText = ({message, subject}) => message.slice(`${subject}: `.length);

function findingCells(finding) {
    return [
        [
            element("p", code(nameLink(finding.subject, "a.name"))),
            element("p.place", finding.place),
        ],
        findingText(finding),
    ];
}

function findingsView(shown) {
    const groups = groupBy(shown, (finding) => finding.rules);
    return audit.rules.filter(({id}) => groups.has(id)).map(({id, message, help}) => [
        element("h2", `${message} (${groups.get(id).length}) `,
            element(`span.tag.${severityOf.get(id)}`, `${severityOf.get(id)}: ${id}`)),
        element("p.faint", help),
        table(id, ["Subject", "Finding"], groups.get(id), findingCells),
    ]);
}

const allAreClasses = listed.length === classes.length;
const HEADINGS = allAreClasses ? ["Class", "Constructors"] : ["Name", "Declarations"];

const VIEWS = new Map(Object.entries({
    classes: {items: listed, noun: allAreClasses ? "classes" : "entries", draw: entriesView},
    tree: {items: treeClasses, noun: "classes", draw: treeView},
    findings: {items: findings, noun: "findings", draw: findingsView},
}));
