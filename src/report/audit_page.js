// Shows the audit that the page holds as JSON. Users' text only ever becomes text nodes.
"use strict";

// Tables grow by this many rows, so that typing stays quick in a library of thousands of ops.
const ROWS_AT_ONCE = 1000;

const byId = (id) => document.getElementById(id);
const audit = JSON.parse(byId("audit").textContent);

function element(tag, className, children)
{
    const node = document.createElement(tag);
    node.className = className;
    for (const child of [children].flat()) {
        if (child)
            node.append(child);
    }
    return node;
}

function groupBy(items, keysOf)
{
    const groups = new Map();
    for (const item of items) {
        for (const key of keysOf(item)) {
            if (!groups.has(key))
                groups.set(key, []);
            groups.get(key).push(item);
        }
    }
    return groups;
}

const placeOf = ({location}) => location.file + (location.line ? `:${location.line}` : "");
const scopeOf = (name) => name.slice(0, name.lastIndexOf("::"));

// The model

const findingsOf = groupBy(audit.findings, (finding) => [finding.subject]);
const skippedConstructorsOf =
    groupBy(audit.skipped_constructors, (skipped) => [scopeOf(skipped.qualified_name)]);

const classes =
    [...audit.ops, ...audit.skipped ]
        .map((item) => ({
                 constructors : [],
                 ...item,
                 statuses : item.reason === undefined ? [ "op" ] : [ "skipped", item.reason ],
                 rules : [...new Set(
                     (findingsOf.get(item.qualified_name) || []).map(({rule}) => rule)) ],
                 text : [
                     item.qualified_name, item.base_class, item.constructors, item.reason, item.doc,
                     placeOf(item)
                 ].join("\n")
                            .toLowerCase(),
             }))
        .sort((a, b) => a.qualified_name.localeCompare(b.qualified_name));
const classNamed = new Map(classes.map((item) => [item.qualified_name, item]));

// A finding passes the filters that its class passes.
const findings =
    audit.findings.map((finding) => ({
                           statuses : [],
                           lineage : [],
                           ...classNamed.get(finding.subject),
                           ...finding,
                           rules : [ finding.rule ],
                           text : `${finding.message}\n${placeOf(finding)}`.toLowerCase(),
                       }));
const severityOf = new Map(findings.map(({rule, severity}) => [rule, severity]));

// The filters, by the id of their <select>

const FILTERS = {
    status : {all : "All classes", valuesOf : (item) => item.statuses},
    base : {all : "Any base", valuesOf : (item) => item.lineage},
    rule : {all : "With or without findings", valuesOf : (item) => item.rules},
};

function fillFilter(id, items)
{
    const groups = [...groupBy(items, FILTERS[id].valuesOf) ];
    groups.sort(([, a ], [, b ]) => b.length - a.length);
    byId(id).add(new Option(FILTERS[id].all, ""));
    for (const [value, members] of groups) {
        byId(id).add(new Option(`${value} (${members.length})`, value));
    }
}

function filtered(items)
{
    const words = byId("search").value.toLowerCase().split(/\s+/);
    const chosen = Object.keys(FILTERS).map((id) => [FILTERS[id].valuesOf, byId(id).value]);
    return items.filter(
        (item) => words.every((word) => item.text.includes(word)) &&
                  chosen.every(([ valuesOf, value ]) => !value || valuesOf(item).includes(value)));
}

// The views

function table(headings, items, cellsOf)
{
    const body = element("tbody", "", []);
    const more = element("button", "", []);
    const grow = () => {
        for (const item of items.slice(body.rows.length, body.rows.length + ROWS_AT_ONCE)) {
            body.append(element("tr", "", cellsOf(item).map((cell) => element("td", "", cell))));
        }
        more.textContent = `Show more (${items.length - body.rows.length} left)`;
        more.hidden = body.rows.length === items.length;
    };
    more.addEventListener("click", grow);
    grow();
    const head = element("tr", "", headings.map((heading) => element("th", "", heading)));
    return element("div", "", [ element("table", "", [ element("thead", "", head), body ]), more ]);
}

function tagsOf(item)
{
    return [
        item.reason && element("span", "tag", `skipped: ${item.reason}`),
        item.deprecated && element("span", "tag warning", "deprecated"),
        ...item.rules.map((rule) => element("span", `tag ${severityOf.get(rule)}`, rule)),
    ];
}

function classCells(item)
{
    const leftOut = skippedConstructorsOf.get(item.qualified_name) || [];
    return [
        [
            element("p", "", element("code", "name", item.qualified_name)),
            item.base_class && element("p", "faint", element("code", "", `: ${item.base_class}`)),
            element("p", "faint", placeOf(item)),
        ],
        [
            ...item.constructors.map((text) =>
                                         element("p", "signature", element("code", "", text))),
            item.explanation && element("p", "", `Not listed: ${item.explanation}.`),
            ...leftOut.map((skipped) => element(
                               "p", "faint",
                               `The constructor on line ${skipped.location.line} is not listed: ${
                                   skipped.explanation}.`)),
            item.doc && element("p", "doc", item.doc.split("\n\n")[0].replaceAll("\n", " ")),
            element("p", "", tagsOf(item)),
        ],
    ];
}

function classesView(shown)
{
    return table([ "Class", "Constructors" ], shown, classCells);
}

function findingsView(shown)
{
    const groups = groupBy(shown, (finding) => finding.rules);
    return element(
        "div", "",
        audit.rules.filter(({id}) => groups.has(id))
            .flatMap((rule) => [element("h2", "",
                                        [
                                            element("span", `tag ${severityOf.get(rule.id)}`,
                                                    `${severityOf.get(rule.id)}: ${rule.id}`),
                                            `${rule.message} (${groups.get(rule.id).length})`,
                                        ]),
                                element("p", "faint", rule.help),
                                table([ "Place", "Finding" ], groups.get(rule.id),
                                      (item) => [placeOf(item), item.message]),
    ]));
}

// Each class hangs below its base. Bases stay in the tree when they fail the filters themselves.
function plantTree(shown)
{
    const root = {children : []};
    const nodes = new Map();
    for (const item of shown) {
        let parent = root;
        for (const name of [item.qualified_name, ...item.lineage].reverse()) {
            if (!nodes.has(name)) {
                nodes.set(name, {name, children : []});
                parent.children.push(nodes.get(name));
            }
            parent = nodes.get(name);
        }
        parent.item = item;
    }
    return root;
}

// Bases come before the classes that have no subclass.
function branches(className, nodes)
{
    nodes.sort((a, b) => !a.children.length - !b.children.length || a.name.localeCompare(b.name));
    return element("ul", className, nodes.map(({name, item, children}) => {
        const isOp = item && item.statuses.includes("op");
        const label = [
            element("code", isOp ? "name" : "faint", name),
            item && item.reason && element("span", "tag faint", item.reason),
        ];
        if (!children.length)
            return element("li", "leaf", label);
        const details =
            element("details", "", [ element("summary", "", label), branches("", children) ]);
        details.open = true;
        return element("li", "", details);
    }));
}

function treeView(shown)
{
    return branches("tree", plantTree(shown).children);
}

const VIEWS = {
    classes : {items : classes, noun : "classes", draw : classesView},
    tree : {items : classes, noun : "classes", draw : treeView},
    findings : {items : findings, noun : "findings", draw : findingsView},
};

function render()
{
    const view = VIEWS[byId("controls").elements.view.value];
    const shown = filtered(view.items);
    byId("count").textContent = `${shown.length} of ${view.items.length} ${view.noun}`;
    byId("results").replaceChildren(
        shown.length ? view.draw(shown) : element("h2", "faint", `No ${view.noun} to show.`));
}

for (const key of ["headers", "classes", "ops", "constructors", "skipped", "findings"]) {
    byId("totals").append(
        element("div", "", [ element("dt", "", key), element("dd", "", `${audit.totals[key]}`) ]));
}
fillFilter("status", classes);
fillFilter("base", classes);
fillFilter("rule", findings);
byId("search").addEventListener("input", render);
byId("controls").addEventListener("change", (event) => {
    if (event.target !== byId("search"))
        render();
});
byId("controls").addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== byId("search")) {
        event.preventDefault();
        byId("search").focus();
    }
});
render();
