// One entry in full, with the structs and enums that it takes spelt out, and what it inherits.
/* global entriesNamed, aliasesOf, derivedFrom, instancesOf, takersOf, wrappedBy, findingsOf,
   attributeParts, inheritedParts, namesLike, START, recall, remember, element, code, link,
   nameLink, nameLinks, joined, anchorsIn, typed, declaration, tagsOf, comment, findingText */
/* exported detailsView */
"use strict";

// A longer list of relatives is folded.
const NAMES_AT_ONCE = 12;
const NAMES_OFFERED = 8;

function remarks({deprecated, deprecation, doc}) {
    return [
        deprecated && element("p.warning", `Deprecated${deprecation ? `: ${deprecation}` : "."}`),
        doc && comment(doc),
    ];
}

// The recorded types that a typedef hides, and that the declaration therefore can't link to.
function hiddenTypes(member) {
    const hidden = [member, ...member.args || []].flatMap((part) =>
        anchorsIn(part).size ? [] : part.links || []);
    return hidden.length && element("p.faint", "See ", nameLinks([...new Set(hidden)]));
}

function memberItem(member) {
    const documented = (member.args || []).filter(({doc}) => doc);
    return element("li", declaration(member), element("div.remarks",
        member.kind && element("span.tag", member.kind),
        remarks(member),
        documented.length && element("dl.facts", documented.map(({name, doc}) =>
            [element("dt", code(name)), comment(doc, "dd.doc")])),
        hiddenTypes(member)));
}

function section(title, items) {
    return items.length && element("section", element("h3", title), element("ul.members", items));
}

const membersSection = (title, members) => section(title, members.map(memberItem));

function attributesSection({entry, members}) {
    return membersSection(code(entry.kind === "enum" && "enum ", nameLink(entry.name)), members);
}

function inheritedSection({entry, members, isFolded}) {
    const title = ["Inherited from ", code(nameLink(entry.name))];
    if (!isFolded)
        return membersSection(title, members);
    const names = [...new Set(members.map(({name}) => name))].join(", ");
    const summary = element("summary", `${members.length} members: `, element("code.faint", names));
    const details = element("details", summary, element("ul.members", members.map(memberItem)));
    details.open = Boolean(recall(`unfolded ${entry.name}`));
    summary.addEventListener("click", () => remember(`unfolded ${entry.name}`, !details.open));
    return element("section", element("h3", title), details);
}

function relatives(entries) {
    const links = nameLinks(entries.map(({name}) => name));
    const noun = entries.every(({isClass}) => isClass) ? "classes" : "entries";
    return entries.length > NAMES_AT_ONCE
        ? [element("details", element("summary", `${entries.length} ${noun}`), links)]
        : links;
}

function facts(entry) {
    const aliases = aliasesOf(entry.name).map(({name}) => name);
    const rows = [
        ["Defined in", entry.place ? [entry.place] : []],
        ["Include", entry.header ? [entry.header] : []],
        ["Stands for", entry.text ? [code(typed(entry))] : []],
        ["Wraps", relatives(wrappedBy(entry.name))],
        ["Skipped", entry.explanation ? [entry.explanation] : []],
        ["Derives from", nameLinks(entry.bases)],
        ["Also named", joined(aliases.map((name) => code(name)), ", ")],
        ["Wrapped by", nameLinks(entry.wrappers)],
        ["Instances", relatives(instancesOf(entry.name))],
        ["Base of", relatives(derivedFrom(entry.name))],
        ["Taken by", relatives(takersOf(entry.name))],
    ];
    return element("dl.facts", rows.filter(([, value]) => value.length)
        .map(([label, value]) => [element("dt", label), element("dd", value)]));
}

function findingItem(finding) {
    const {rule, severity} = finding;
    return element("li", link(`a.tag.${severity}`, {...START, view: "findings", rule}, rule),
        findingText(finding));
}

function leftOutItem({name, line, explanation}) {
    return element("li.faint", code(name), `, line ${line}: ${explanation}`);
}

function article(entry) {
    const isFilledIn = entry.initializers.length > 0;
    return element("article",
        element("h2", code(entry.name), " ", tagsOf({...entry, rules: []})),
        remarks(entry),
        entry.kind === "base" && element("p.faint", "The document has only this base's name."),
        facts(entry),
        section("Findings", findingsOf(entry.name).map(findingItem)),
        membersSection(entry.kind === "enum" ? "Values" : "Value", entry.values),
        membersSection("Constants", entry.constants),
        membersSection("Constructors", entry.constructors),
        membersSection("Builders", entry.builders),
        membersSection("Factories", entry.factories),
        membersSection(entry.overloads.length > 1 ? "Overloads" : "Function", entry.overloads),
        membersSection("Options", entry.options),
        isFilledIn && membersSection("Built from its fields", entry.fields),
        attributeParts(entry).map(attributesSection),
        !isFilledIn && membersSection("Fields", entry.fields),
        membersSection("Methods", entry.methods),
        inheritedParts(entry).map(inheritedSection),
        section("Left out", entry.leftOut.map(leftOutItem)));
}

// Whoever asks for a wrapper wants the op in it too.
function articles(name) {
    return [...entriesNamed(name), ...wrappedBy(name)].map(article);
}

// A link that was written by hand may lack the name's scopes, or misspell it.
function nearest(name) {
    const {exact, near} = namesLike(name);
    if (exact.length === 1)
        return articles(exact[0]);
    const offered = exact.length ? exact : near.slice(0, NAMES_OFFERED);
    return [
        element("h2.faint", exact.length ? `Several are named ${name}.`
            : `Nothing is named ${name}.`),
        offered.length && element("p.offers", "Did you mean ", nameLinks(offered), "?"),
        element("p", link("a", {...START, search: name}, "Search for it")),
    ];
}

function detailsView(state) {
    return [
        element("p.back", link("a", {...state, name: ""}, "‹ Back to the list")),
        entriesNamed(state.name).length ? articles(state.name) : nearest(state.name),
    ];
}
