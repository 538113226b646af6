// The audit that the page holds, indexed. An entry is whatever has a page of its own: a class, a
// function with its overloads, a constant, an enum or an alias. A part is a list of members that an
// entry shows, but another entry declares.
/* exported audit, entries, listed, classes, entriesNamed, aliasesOf, derivedFrom, instancesOf,
   takersOf, wrappedBy, findingsOf, severityOf, callablesOf, attributeParts, inheritedParts,
   groupBy, memoized, byName */
"use strict";

const audit = {
    entries: [],
    failedHeaders: [],
    ...JSON.parse(document.getElementById("audit").textContent),
};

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

// Most of what can be known of a large library is never asked for, so it is worked out late.
function memoized(compute) {
    const results = new Map();
    return (key) => {
        if (!results.has(key))
            results.set(key, compute(key));
        return results.get(key);
    };
}

// Returns a function from a key to the items that have it.
function indexBy(items, keysOf) {
    const groups = memoized(() => groupBy(items, keysOf));
    return (key) => groups().get(key) || [];
}

const MAKERS = ["initializers", "constructors", "builders", "factories", "overloads"];
const LISTS = [
    ...MAKERS, "lineage", "bases", "families", "labels", "wrappers", "constants", "options",
    "fields", "methods", "inherited", "leftOut", "attributes", "values",
];

const findingsOf = indexBy(audit.findings, (finding) => [finding.subject]);
const severityOf = new Map(audit.findings.map(({rule, severity}) => [rule, severity]));

function complete(entry) {
    for (const key of LISTS)
        entry[key] = entry[key] || [];
    entry.bases = [...new Set(entry.bases.length ? entry.bases : entry.lineage)];
    entry.families = [...entry.families, ...entry.lineage];
    entry.makers = [].concat(...MAKERS.map((key) => entry[key]));
    entry.statuses = [entry.kind, entry.reason, entry.deprecated && "deprecated"].filter(Boolean);
    entry.rules = [...new Set(findingsOf(entry.name).map(({rule}) => rule))];
    return entry;
}

const entries = audit.entries.map(complete);
const recordedAs = indexBy(entries, ({name}) => [name]);
const aliasesOf = indexBy(entries.filter(({kind}) => kind === "alias"), ({text}) => [text]);
const wrappedBy = indexBy(entries, ({wrappers}) => wrappers);

// An alias needs no row if its class has one.
const KINDS = ["op", "class", "function", "constant", "enum", "skipped", "other", "alias"];
const byName = new Intl.Collator("en", {numeric: true}).compare;
const listed = entries
    .filter(({kind, text}) => kind !== "alias" || !recordedAs(text).length)
    .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || byName(a.name, b.name));
const classes = listed.filter(({isClass}) => isClass);

const derivedFrom = indexBy(classes, ({bases, families}) => [...bases, ...families]);
const instancesOf = indexBy(classes, ({template}) => template ? [template] : []);
const takersOf = indexBy(listed, ({makers}) =>
    makers.flatMap(({args = []}) => args).flatMap(({links = []}) => links));

// There are several if headers define one name in different ways. A base from a header that was
// not read has only its name.
function entriesNamed(name) {
    if (recordedAs(name).length || !derivedFrom(name).length)
        return recordedAs(name);
    const {lineage} = derivedFrom(name).find((entry) => entry.lineage.includes(name)) ||
        {lineage: []};
    return [complete({kind: "base", name, lineage: lineage.slice(lineage.indexOf(name) + 1)})];
}

const callablesOf = ({builders, factories, methods}) => [...builders, ...factories, ...methods];

// What a caller needs to fill in a struct, an options class or an enum, its bases' part included.
const attributePart = memoized((name) => {
    const [entry] = recordedAs(name);
    const withBases = [...entry.bases].reverse().flatMap(recordedAs).concat(entry);
    const members = [
        ...entry.values,
        ...entry.constructors.filter(({args}) => args),
        ...withBases.flatMap(({fields}) => fields).filter(({settable}) => settable),
        ...entry.options,
    ];
    return {entry, members};
});

// The base of all ops may have hundreds of methods, which would bury an op's own.
const INHERITED_IN_FULL = 12;

// Most ops hide the same members of a base, and so share the part.
const inheritedPart = memoized((key) => {
    const {base, hidden = []} = JSON.parse(key);
    const entry = recordedAs(base).find(({isClass}) => isClass);
    const members =
        [...entry.fields, ...callablesOf(entry)].filter(({name}) => !hidden.includes(name));
    return {entry, members, isFolded: members.length > INHERITED_IN_FULL};
});

const attributeParts = (entry) => entry.attributes.map(attributePart);
const inheritedParts =
    memoized((entry) => entry.inherited.map((part) => inheritedPart(JSON.stringify(part))));
