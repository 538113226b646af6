// The audit that the page holds, indexed, and the search and filters over it. An entry is whatever
// has a page of its own: a class, a function with its overloads, a constant, an enum or an alias.
/* exported audit, listed, classes, findings, entriesNamed, aliasesOf, derivedFrom, takersOf,
   findingsOf, severityOf, groupBy, byName, FILTERS, matching, ranked */
"use strict";

const audit = {
    entries: [],
    failedHeaders: [],
    ...JSON.parse(document.getElementById("audit").textContent),
};

// Returns a function from a key to the items that have it.
function indexBy(items, keysOf) {
    const groups = groupBy(items, keysOf);
    return (key) => groups.get(key) || [];
}

function groupBy(items, keysOf) {
    const groups = new Map();
    for (const item of items) {
        for (const key of new Set(keysOf(item))) {
            if (!groups.has(key))
                groups.set(key, []);
            groups.get(key).push(item);
        }
    }
    return groups;
}

const MAKERS = ["initializers", "constructors", "builders", "factories", "overloads"];
const LISTS = [
    ...MAKERS, "lineage", "bases", "families", "constants", "options", "fields", "methods",
    "leftOut", "attributes", "values",
];

const findingsOf = indexBy(audit.findings, (finding) => [finding.subject]);

function complete(entry) {
    for (const key of LISTS)
        entry[key] = entry[key] || [];
    entry.bases = [...new Set(entry.bases.length ? entry.bases : entry.lineage)];
    entry.families = [...entry.families, ...entry.lineage];
    entry.makers = MAKERS.flatMap((key) => entry[key]);
    entry.statuses = [entry.kind, entry.reason, entry.deprecated && "deprecated"].filter(Boolean);
    entry.rules = [...new Set(findingsOf(entry.name).map(({rule}) => rule))];
    return entry;
}

const entries = audit.entries.map(complete);
const argumentsOf = (members) => members.flatMap(({args = []}) => args);
const linksOf = (parts) => parts.flatMap(({links = []}) => links);

function partsOf({makers, constants, options, methods, fields, values}) {
    const members = [...makers, ...constants, ...options, ...methods, ...fields, ...values];
    return [...members, ...argumentsOf(members)];
}

// Beside ops, an enum that some declaration links to needs no row of its own.
const linked = new Set(audit.totals.ops ? linksOf(entries.flatMap(partsOf)) : []);
const KINDS = ["op", "class", "function", "constant", "enum", "skipped", "other"];
const byName = new Intl.Collator("en", {numeric: true}).compare;
const listed = entries
    .filter(({kind, name}) => KINDS.includes(kind) && !(kind === "enum" && linked.has(name)))
    .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || byName(a.name, b.name));
const classes = listed.filter(({isClass}) => isClass);

const derivedFrom = indexBy(classes, ({bases, families}) => [...bases, ...families]);
const takersOf = indexBy(listed, ({makers}) => linksOf(argumentsOf(makers)));
const aliasesOf = indexBy(entries.filter(({kind}) => kind === "alias"), ({text}) => [text]);
const recordedAs = indexBy(entries, ({name}) => [name]);

// There are several if headers define one name in different ways. A base from a header that was
// not read has only its name.
function entriesNamed(name) {
    if (recordedAs(name).length || !derivedFrom(name).length)
        return recordedAs(name);
    const isOnMainLine = ({lineage, bases}) => lineage.includes(name) && bases.includes(name);
    const {lineage} = derivedFrom(name).find(isOnMainLine) || {lineage: []};
    return [complete({kind: "base", name, lineage: lineage.slice(lineage.indexOf(name) + 1)})];
}

function wordsOf(entry) {
    const parts = [entry, ...partsOf(entry)];
    return [
        entry.reason, entry.place, entry.lineage[0], ...entry.names,
        ...parts.flatMap((part) => [part.text, part.default, part.doc, part.deprecation]),
    ];
}

for (const entry of listed) {
    entry.names = [entry, ...aliasesOf(entry.name)].map(({name}) => name.toLowerCase());
    entry.haystack = wordsOf(entry).join("\n").toLowerCase();
}

// A finding passes the filters that its class passes.
const findings = audit.findings.map((finding) => {
    const {file, line} = finding.location;
    const place = file + (line ? `:${line}` : "");
    const {statuses = [], families = []} = recordedAs(finding.subject)[0] || {};
    return {
        ...finding, place, statuses, families,
        rules: [finding.rule],
        names: [finding.subject.toLowerCase()],
        haystack: `${finding.message}\n${finding.rule}\n${place}`.toLowerCase(),
    };
});
const severityOf = new Map(findings.map(({rule, severity}) => [rule, severity]));

// By their keys in the address, which are also the ids of their <select>s.
const FILTERS = {
    status: {label: "Any status", valuesOf: (item) => item.statuses},
    base: {label: "Any base", valuesOf: (item) => item.families},
    rule: {label: "Any rule", valuesOf: (item) => item.rules},
};

function matching(items, state) {
    const words = state.search.toLowerCase().split(/\s+/);
    const chosen = Object.keys(FILTERS).filter((key) => state[key]);
    return items.filter((item) => words.every((word) => item.haystack.includes(word)) &&
        chosen.every((key) => FILTERS[key].valuesOf(item).includes(state[key])));
}

// First those of exactly this name, in any scope, then those with it in their name.
function ranked(items, search) {
    const text = search.trim().toLowerCase();
    const isExact = (name) => `::${name}`.endsWith(`::${text}`);
    const rankOf = ({names}) => names.some(isExact) ? 0 : names[0].includes(text) ? 1 : 2;
    const groups = groupBy(items, (item) => [rankOf(item)]);
    return [0, 1, 2].flatMap((rank) => groups.get(rank) || []);
}
