// The classes as a tree of families, in which a template stands for its instances.
/* global classes, entriesNamed, derivedFrom, groupBy, byName, recall, remember, element, code,
   nameLink */
/* exported treeClasses, treeView */
"use strict";

// A family with more childless classes than this is parted by namespace, as MLIR's dialects are.
const LEAVES_AT_ONCE = 24;

const treeClasses = classes.filter(({kind, template}) =>
    kind === "op" || !template || !derivedFrom(template).length);

const newNode = (parent, name) => ({key: `${parent.key}\n${name}`, name, children: new Map()});

// Each class hangs below its base. Bases stay in the tree when they fail the filters themselves.
function plantTree(shown) {
    const root = newNode({key: ""}, "");
    const inLineages = new Set(shown.flatMap(({lineage}) => lineage));
    for (const {name, kind, reason, lineage} of shown) {
        // A template's own bases may be its parameters, so it goes where its instances lead.
        if (reason === "template" && inLineages.has(name))
            continue;
        let node = root;
        for (const step of [name, ...lineage].reverse()) {
            if (!node.children.has(step))
                node.children.set(step, newNode(node, step));
            node = node.children.get(step);
        }
        node.isOp = kind === "op";
    }
    return root;
}

function partByNamespace(node) {
    const leaves = [...node.children.values()].filter(({children}) => !children.size);
    const scopes = groupBy(leaves, ({name}) => [/^(\w+::)*/.exec(name)[0]]);
    if (leaves.length <= LEAVES_AT_ONCE || scopes.size < 2)
        return;
    for (const [scope, members] of scopes) {
        if (!scope || members.length < 2)
            continue;
        const group = {...newNode(node, scope), isNamespace: true};
        node.children.set(scope, group);
        for (const leaf of members) {
            node.children.delete(leaf.name);
            group.children.set(leaf.name, leaf);
        }
    }
}

// Counts what is drawn below each node.
function measure(node) {
    partByNamespace(node);
    Object.assign(node, {ops: 0, all: 0});
    for (const child of node.children.values()) {
        measure(child);
        node.ops += child.ops + Boolean(child.isOp);
        node.all += child.all + !child.isNamespace;
    }
    return node;
}

function nodeLabel({name, isNamespace}) {
    if (isNamespace)
        return element("code.faint", `${name}*`);
    const [{kind, reason} = {}] = entriesNamed(name);
    return [
        code(nameLink(name, kind === "op" ? "a.name" : "a.faint")),
        reason && element("span.tag", reason),
    ];
}

function sizeText({ops, all}) {
    return ops ? `${ops} op${ops > 1 ? "s" : ""}` : `${all} class${all > 1 ? "es" : ""}`;
}

// The families with the most ops come first.
function branches(spec, parent) {
    const nodes = [...parent.children.values()].sort((a, b) => b.ops - a.ops ||
        Boolean(b.isOp) - Boolean(a.isOp) || b.all - a.all || byName(a.name, b.name));
    return element(spec, nodes.map((node) => {
        if (!node.children.size)
            return element("li.leaf", nodeLabel(node));
        const summary = element("summary", nodeLabel(node), element("span.size", sizeText(node)));
        const details = element("details", summary, branches("ul", node));
        details.open = !recall(`folded ${node.key}`);
        summary.addEventListener("click", ({target}) => {
            if (!target.closest("a"))
                remember(`folded ${node.key}`, details.open);
        });
        return element("li", details);
    }));
}

const treeView = (shown) => branches("ul.tree", measure(plantTree(shown)));
