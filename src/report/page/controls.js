// Starts the page. A control only changes the address, and render() draws what the address says.
/* global audit, listed, groupBy, byName, SUGGESTIONS, FILTERS, searched, filtered, ranked, START,
   readAddress, addressOf, recall, remember, element, code, link, VIEWS, detailsView */
"use strict";

const byId = (id) => document.getElementById(id);
const controls = byId("controls");
const results = byId("results");
const TITLE = document.title;
const TYPED = ["search", "method", "takes"];

// Each choice says how many items it would leave, given the search and the other filters.
function fillFilter(key, items, state) {
    const groups = groupBy(filtered(items, {...state, [key]: ""}), FILTERS[key].valuesOf);
    if (state[key] && !groups.has(state[key]))
        groups.set(state[key], []);
    const choices = [...groups]
        .sort(([a, inA], [b, inB]) => inB.length - inA.length || byName(a, b))
        .map(([value, members]) => new Option(`${value} (${members.length})`, value));
    byId(key).replaceChildren(new Option(FILTERS[key].label, ""), ...choices);
    byId(key).value = state[key];
    byId(key).classList.toggle("chosen", Boolean(state[key]));
}

function listView(view, shown, state) {
    if (shown.length)
        return view.draw(ranked(shown, state.search), state);
    return [
        element("h2.faint", `No ${view.noun} to show.`),
        view.items.length &&
            element("p", link("a", {...START, view: state.view}, "Clear the search and filters")),
    ];
}

function render() {
    const state = readAddress();
    if (!VIEWS.has(state.view))
        state.view = START.view;
    const view = VIEWS.get(state.view);
    const found = searched(view.items, state);
    const shown = filtered(found, state);
    // No view is marked beside an entry, so that choosing any of them leads back.
    for (const radio of controls.elements.view)
        radio.checked = !state.name && radio.value === state.view;
    for (const key of TYPED) {
        if (byId(key).value !== state[key])
            byId(key).value = state[key];
    }
    for (const key of Object.keys(FILTERS))
        fillFilter(key, found, state);
    byId("count").value = state.name ? "" : `${shown.length} of ${view.items.length} ${view.noun}`;
    controls.classList.toggle("aside", Boolean(state.name));
    document.title = state.name ? `${state.name} – ${TITLE}` : TITLE;
    results.replaceChildren(
        element("div", state.name ? detailsView(state) : listView(view, shown, state)));
}

// A run of keystrokes in one box is one step of the history.
function change(key, value) {
    const address = addressOf({...readAddress(), name: "", [key]: value});
    const typing = TYPED.includes(key) && key;
    const goesOn = typing && typing === recall("typing");
    history[goesOn ? "replaceState" : "pushState"]({typing}, "", address);
    render();
    scrollTo(0, 0);
}

// The browser restores the scrolling of a step of the history that it has seen.
function arrive(isNew) {
    remember("typing", false);
    render();
    if (isNew)
        scrollTo(0, recall("top") || 0);
    const followed = results.querySelectorAll("a")[recall("link")];
    if (followed || !controls.contains(document.activeElement))
        (followed || results).focus({preventScroll: true});
}

// The steps that lead away from a list carry its state, so that "Back to the list" can restore it
// however many entries lie between.
function follow(anchor) {
    remember("link", [...results.querySelectorAll("a")].indexOf(anchor));
    const list = readAddress().name ? recall("list") : {...history.state, top: scrollY};
    history.pushState(anchor.closest(".back") ? list : {list}, "", anchor.href);
    arrive(true);
}

function showTotals() {
    const countOf = (status) => listed.filter(({kind}) => kind === status).length;
    const {headers, ops, constructors, builders = 0, overloads = 0, findings} = audit.totals;
    const totals = {
        headers, ops, constructors: constructors - builders - overloads, builders, overloads,
        classes: countOf("class"), functions: countOf("function"), constants: countOf("constant"),
        skipped: countOf("skipped"), other: countOf("other"), findings,
    };
    const always = ["headers", "ops", "skipped", "findings"];
    const leadsTo = {
        ops: {status: "op"},
        classes: {status: "class"},
        functions: {status: "function"},
        constants: {status: "constant"},
        skipped: {status: "skipped"},
        other: {status: "other"},
        findings: {view: "findings"},
    };
    for (const [key, count] of Object.entries(totals)) {
        if (!count && !always.includes(key))
            continue;
        const text = `${count}`;
        const value = leadsTo[key] ? link("a", {...START, ...leadsTo[key]}, text) : text;
        byId("totals").append(element("div", element("dt", key), element("dd", value)));
    }
}

function showNotices() {
    const failed = audit.failedHeaders;
    if (failed.length) {
        const headline = `This audit is incomplete: ${failed.length} of ${audit.totals.headers} ` +
            "headers failed to parse.";
        byId("notices").append(element("details.notice.error", element("summary", headline),
            failed.map((header) => element("p", code(header)))));
    }
    if (audit.minimal) {
        byId("notices").append(element("p.notice.warning",
            "The document is minimal: it has no scopes, comments, members or skipped classes, " +
            "and only its argument names were checked."));
    }
}

for (const key of TYPED)
    byId(key).addEventListener("input", ({target}) => change(key, target.value));
for (const [key, texts] of Object.entries(SUGGESTIONS)) {
    const suggest = () => byId(key).list.append(...texts().map((text) => new Option(text)));
    byId(key).addEventListener("focus", suggest, {once: true});
}
controls.addEventListener("change", ({target}) => {
    if (!TYPED.includes(target.id))
        change(target.name || target.id, target.value);
});
controls.addEventListener("submit", (event) => event.preventDefault());
results.addEventListener("click", (event) => {
    const anchor = event.target.closest("a[href^='#']");
    if (anchor && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
        event.preventDefault();
        follow(anchor);
    }
});
document.addEventListener("keydown", (event) => {
    const isTyping = TYPED.includes(event.target.id);
    if (event.key === "/" && !event.ctrlKey && !event.metaKey && !isTyping) {
        event.preventDefault();
        byId("search").select();
    }
});
addEventListener("popstate", () => arrive(!history.state));

showTotals();
showNotices();
remember("typing", false);
render();
