// Which methods, or ways to build an op, take given types. The rules are those of `show --method`
// and `--takes`, but for case, which doesn't count here.
/* global audit, listed, callablesOf, inheritedParts, memoized, byName */
/* exported escaped, signatureQuery, SUGGESTIONS */
"use strict";

const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const squeezed = (text) => text.trim().replace(/\s+/g, " ").replace(/ ?([^\w: ]) ?/g, "$1");
const globSource = (glob) => glob.split(/\*+/).map(escaped).join(".*");

// A name may lack its const, its outer scopes, and its last template arguments or all of them.
function typeSource(text) {
    const [SCOPES, ARGUMENTS] = ["(?:[\\w:]+(?:<.*>)?::)?", "(?:<.*>)?"];
    if (/\*\w/.test(text.replace(/\*const\b/g, "")))
        return `(?:const )?${SCOPES}${globSource(text)}${ARGUMENTS}`;
    return text.replace(/(const )?(::)?(\w[\w: ]*)(<)?|./g, (token, isConst, top, name, opens) => {
        if (!name)
            return {">": "(?:,.*)?>", "*": "\\*(?:const)?"}[token] || escaped(token);
        return `${isConst || "(?:const )?"}${top ? "" : SCOPES}${name}${opens || ARGUMENTS}`;
    });
}

const typeTexts = memoized((index) => audit.types[index].map(squeezed));

// Returns a test of a row of audit.types.
function typeTest(text) {
    const pattern = new RegExp(`^${typeSource(text)}$`, "i");
    return memoized((index) => typeTexts(index).some((each) => pattern.test(each)));
}

// A comma between brackets belongs to one type.
function splitTypes(list) {
    const types = [""];
    let depth = 0;
    for (const character of list) {
        depth += "<(".includes(character) - ">)".includes(character);
        if (character === "," && !depth)
            types.push("");
        else
            types[types.length - 1] += character;
    }
    return types.map(squeezed).filter(Boolean);
}

const methodsOf = memoized((entry) => [
    ...callablesOf(entry),
    ...inheritedParts(entry).flatMap(({members}) => members.filter(({tail}) => tail)),
]);

// Returns a function from an entry to its functions that answer, or null if nothing is asked. One
// function must take all the types, and a type that is given twice needs two arguments.
function signatureQuery({method, takes}) {
    const types = splitTypes(takes);
    const tests = types.map((type) => {
        const [holds, times] = [typeTest(type), types.filter((each) => each === type).length];
        return ({args = []}) => args.filter((argument) => holds(argument.type)).length >= times;
    });
    const takesAll = (member) => tests.every((test) => test(member));
    if (method.trim()) {
        const pattern = new RegExp(`^${globSource(method.trim())}(?:<.*>)?$`, "i");
        const answers = memoized((member) => pattern.test(member.name) && takesAll(member));
        return (entry) => methodsOf(entry).filter(answers);
    }
    return types.length ? ({makers}) => makers.filter(takesAll) : null;
}

const sortedSet = (texts) => [...new Set(texts)].filter(Boolean).sort(byName);

// By the ids of their <input>s.
const SUGGESTIONS = {
    method: () => sortedSet(listed.flatMap(callablesOf).map(({name}) => name)),
    takes: () => sortedSet(audit.types.flat().map((text) => text.replace(/^const |<.*/g, ""))
        .filter((text) => /^[a-z_][\w: ]*$/i.test(text))),
};
