// The search and the filters. Search looks at all the text that an entry's own page shows.
/* global audit, entries, entriesNamed, aliasesOf, attributeParts, inheritedParts, groupBy,
   memoized, signatureQuery */
/* exported findings, FILTERS, wordsOf, searched, filtered, ranked, membersWith, namesLike */
"use strict";

const folded = (texts) => texts.filter(Boolean).join("\n").toLowerCase();

// The text of what declaration() draws.
function declarationText(member) {
    const {text = "", args = [], tail, variadic, value, required} = member;
    if (tail)
        return text + [...args.map(declarationText), ...variadic ? ["..."] : []].join(", ") + tail;
    return text + (member.default ? ` = ${member.default}` : "") +
        (value ? ` /* ${value} */` : "") + (required ? " (required)" : "");
}

const remarksOf = ({doc, deprecation, args = []}) => [doc, deprecation, ...args.flatMap(remarksOf)];
const memberText = (member) => folded([declarationText(member), ...remarksOf(member)]);

const ownMembers = ({makers, constants, options, methods, fields, values}) =>
    [...makers, ...constants, ...options, ...fields, ...methods, ...values];
const partsOf = (entry) => [...attributeParts(entry), ...inheritedParts(entry)];

// The comments of a folded part would let nearly any word find every op.
const partText = memoized(({entry, members, isFolded}) =>
    folded([entry.name, ...members.map(isFolded ? declarationText : memberText)]));

// All that it goes by. A finding has its subject's name alone.
const namesOf = memoized(({name, subject, wrappers = [], labels = []}) =>
    [subject || name, ...aliasesOf(name).map((alias) => alias.name), ...wrappers, ...labels]
        .map((each) => each.toLowerCase()));

const entryTexts = (entry) => [
    folded([
        ...namesOf(entry), ...entry.bases, ...remarksOf(entry), entry.text, entry.place,
        entry.header, entry.reason, entry.explanation, ...ownMembers(entry).map(memberText),
        ...entry.leftOut.map(({name}) => name),
    ]),
    ...partsOf(entry).map(partText),
];

const textsOf = memoized((item) =>
    item.rule ? [folded([item.message, item.rule, item.place])] : entryTexts(item));

// A finding passes the filters that its subject passes.
const findings = audit.findings.map((finding) => {
    const {file, line} = finding.location;
    const [entry] = entriesNamed(finding.subject);
    const {statuses = [], families = []} = entry || {};
    const place = file + (line ? `:${line}` : "");
    return Object.assign(finding, {entry, place, statuses, families, rules: [finding.rule]});
});

// By their keys in the address, which are also the ids of their <select>s.
const FILTERS = {
    status: {label: "Any status", valuesOf: (item) => item.statuses},
    base: {label: "Any base", valuesOf: (item) => item.families},
    rule: {label: "Any rule", valuesOf: (item) => item.rules},
};

const wordsOf = (search) => search.toLowerCase().split(/\s+/).filter(Boolean);

// Those that pass what was typed.
function searched(items, state) {
    const words = wordsOf(state.search);
    const answersOf = signatureQuery(state);
    return items.filter((item) => {
        const entry = item.rule ? item.entry : item;
        return words.every((word) => textsOf(item).some((text) => text.includes(word))) &&
            (!answersOf || entry && answersOf(entry).length);
    });
}

// Those that pass what was chosen.
function filtered(items, state) {
    const chosen = Object.keys(FILTERS).filter((key) => state[key]);
    return items.filter((item) =>
        chosen.every((key) => FILTERS[key].valuesOf(item).includes(state[key])));
}

// A name in any scope, or an instance of the template of that name.
const isNamed = (name, text) =>
    [name, name.split("<")[0]].some((each) => `::${each}`.endsWith(`::${text}`));

// First those of exactly this name, then those with it in a name. "Pool(" is about Pool.
function ranked(items, search) {
    const text = search.trim().toLowerCase().split("(")[0].replace(/^::/, "");
    if (!text)
        return items;
    const rankOf = (names) => names.some((name) => isNamed(name, text)) ? 0
        : names.some((name) => name.includes(text)) ? 1 : 2;
    const groups = groupBy(items, (item) => [rankOf(namesOf(item))]);
    return [0, 1, 2].flatMap((rank) => groups.get(rank) || []);
}

// The members that an entry's page shows, and that declare one of these words.
function membersWith(entry, words) {
    const members = [...ownMembers(entry), ...partsOf(entry).flatMap((part) => part.members)];
    return members.filter((member) => {
        const text = declarationText(member).toLowerCase();
        return words.some((word) => text.includes(word));
    });
}

// The letters to insert, delete, replace or swap to turn one text into the other.
function distance(a, b) {
    let [older, old] = [[], Array.from({length: b.length + 1}, (_, j) => j)];
    for (let i = 1; i <= a.length; i++) {
        const row = [i];
        for (let j = 1; j <= b.length; j++) {
            const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
            row[j] = Math.min(old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] !== b[j - 1]),
                isSwap ? older[j - 2] + 1 : Infinity);
        }
        [older, old] = [old, row];
    }
    return old[b.length];
}

const bareName = (name) => name.toLowerCase().split("<")[0].split("::").pop();

// The entries that a name without its scopes stands for, and those that it may be a slip for.
function namesLike(text) {
    const bare = bareName(text);
    const limit = Math.ceil(bare.length / 3);
    const distanceTo = (name) => Math.abs(name.length - bare.length) > limit ? Infinity
        : distance(bare, name);
    const spellings = ({name, labels}) => [name, ...labels];
    const near = entries
        .map((entry) => [Math.min(...spellings(entry).map(bareName).map(distanceTo)), entry])
        .filter(([steps]) => steps <= limit)
        .sort(([a], [b]) => a - b);
    const names = (some) => [...new Set(some.map(({name}) => name))];
    return {
        exact: names(entries.filter((entry) =>
            spellings(entry).some((name) => isNamed(name, text.replace(/^::/, ""))))),
        near: names(near.map(([, entry]) => entry)),
    };
}
