// The three views of whatever passes the search and the filters: a table, a tree and the findings.
/* global audit, listed, classes, findings, entriesNamed, severityOf, groupBy, byName, recall,
   remember, element, code, nameLink, declaration, tagsOf */
/* exported VIEWS, findingText */
"use strict";

// Tables grow by this many rows, so that typing stays quick in a library of thousands of ops.
const ROWS_AT_ONCE = 500;

function table(id, headings, items, cellsOf) {
    const body = element("tbody");
    const more = element("button");
    const growTo = (count) => {
        for (const item of items.slice(body.rows.length, count))
            body.append(element("tr", cellsOf(item).map((cell) => element("td", cell))));
        more.textContent = `Show more (${items.length - body.rows.length} left)`;
        more.hidden = body.rows.length === items.length;
    };
    more.addEventListener("click", () => {
        const shown = body.rows.length;
        growTo(shown + ROWS_AT_ONCE);
        remember(`rows of ${id}`, body.rows.length);
        (body.rows[shown].querySelector("a") || more).focus();
    });
    growTo(recall(`rows of ${id}`) || ROWS_AT_ONCE);
    const head = element("thead", element("tr", headings.map((text) => element("th", text))));
    return [element("table", head, body), more];
}

// In a narrow column, a long name or path breaks between its parts.
function breakable(node) {
    const parts = node.textContent.split(/(?<=::|\/)/);
    node.replaceChildren(...parts.flatMap((part) => [part, element("wbr")]));
    return node;
}

function entryCells(entry) {
    const [base] = entry.lineage;
    const doc = entry.doc || entry.summary;
    return [
        [
            element("p", code(breakable(nameLink(entry.name, "a.name")))),
            base && element("p.faint", code(":\u00a0", nameLink(base))),
            breakable(element("p.place", entry.place)),
        ],
        [
            doc && element("p.summary", doc.split("\n\n")[0]),
            [...entry.constants, ...entry.makers, ...entry.values].map(declaration),
            entry.explanation && element("p.faint", `Skipped: ${entry.explanation}.`),
            element("p.tags", tagsOf(entry)),
        ],
    ];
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

// Each class hangs below its base. Bases stay in the tree when they fail the filters themselves.
function plantTree(shown) {
    const root = {key: "", children: []};
    const nodes = new Map();
    for (const entry of shown) {
        let parent = root;
        for (const name of [entry.name, ...entry.lineage].reverse()) {
            // A template stands for its mix-ins, whose bases may differ.
            const isTemplate = name !== entry.name && !entry.bases.includes(name);
            const key = isTemplate ? `${parent.key}\n${name}` : name;
            if (!nodes.has(key)) {
                nodes.set(key, {key, name, children: [], below: 0});
                parent.children.push(nodes.get(key));
            }
            parent = nodes.get(key);
            parent.below += name !== entry.name;
        }
    }
    return root;
}

// The largest families come first.
function branches(spec, nodes) {
    nodes.sort((a, b) => b.below - a.below || byName(a.name, b.name));
    return element(spec, nodes.map(({name, children, below}) => {
        const [{kind, reason}] = entriesNamed(name);
        const label = [
            code(nameLink(name, kind === "op" ? "a.name" : "a.faint")),
            reason && element("span.tag", reason),
        ];
        if (!children.length)
            return element("li.leaf", label);
        const summary = element("summary", label, element("span.size", `(${below})`));
        const details = element("details", summary, branches("ul", children));
        details.open = !recall(`folded ${name}`);
        summary.addEventListener("click", ({target}) => {
            if (!target.closest("a"))
                remember(`folded ${name}`, details.open);
        });
        return element("li", details);
    }));
}

const allAreClasses = listed.length === classes.length;
const HEADINGS = allAreClasses ? ["Class", "Constructors"] : ["Name", "Declarations"];

const VIEWS = new Map(Object.entries({
    classes: {
        items: listed,
        noun: allAreClasses ? "classes" : "entries",
        draw: (shown) => table("classes", HEADINGS, shown, entryCells),
    },
    tree: {
        items: classes,
        noun: "classes",
        draw: (shown) => branches("ul.tree", plantTree(shown).children),
    },
    findings: {items: findings, noun: "findings", draw: findingsView},
}));
