// Starts the page. A control only changes the address, and render() draws what the address says.
/* global audit, listed, groupBy, byName, FILTERS, matching, ranked, START, readAddress, addressOf,
   recall, remember, element, code, link, VIEWS, detailsView */
"use strict";

const byId = (id) => document.getElementById(id);
const controls = byId("controls");
const results = byId("results");
const TITLE = document.title;

// Each choice says how many items it would leave, given the search and the other filters.
function fillFilter(key, items, state) {
    const groups = groupBy(matching(items, {...state, [key]: ""}), FILTERS[key].valuesOf);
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
        return view.draw(ranked(shown, state.search));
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
    const shown = matching(view.items, state);
    // No view is marked beside an entry, so that choosing any of them leads back.
    for (const radio of controls.elements.view)
        radio.checked = !state.name && radio.value === state.view;
    if (byId("search").value !== state.search)
        byId("search").value = state.search;
    for (const key of Object.keys(FILTERS))
        fillFilter(key, view.items, state);
    byId("count").value = state.name ? "" : `${shown.length} of ${view.items.length} ${view.noun}`;
    document.title = state.name ? `${state.name} – ${TITLE}` : TITLE;
    results.replaceChildren(
        element("div", state.name ? detailsView(state) : listView(view, shown, state)));
}

// A run of keystrokes is one step of the history.
function change(key, value) {
    const address = addressOf({...readAddress(), name: "", [key]: value});
    const typing = key === "search";
    history[typing && recall("typing") ? "replaceState" : "pushState"]({typing}, "", address);
    render();
    scrollTo(0, 0);
}

// After a link, Back or Forward. The browser restores the scrolling of a step that it has seen.
function arrive() {
    const isNew = !history.state;
    remember("typing", false);
    render();
    if (isNew)
        scrollTo(0, 0);
    const followed = results.querySelectorAll("a")[recall("link")];
    if (followed || !controls.contains(document.activeElement))
        (followed || results).focus({preventScroll: true});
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

byId("search").addEventListener("input", ({target}) => change("search", target.value));
controls.addEventListener("change", ({target}) => {
    if (target !== byId("search"))
        change(target.name || target.id, target.value);
});
controls.addEventListener("submit", (event) => event.preventDefault());
results.addEventListener("click", ({target}) => {
    if (target.closest("a"))
        remember("link", [...results.querySelectorAll("a")].indexOf(target.closest("a")));
});
document.addEventListener("keydown", (event) => {
    if (event.key === "/" && !event.ctrlKey && !event.metaKey && event.target !== byId("search")) {
        event.preventDefault();
        byId("search").select();
    }
});
addEventListener("popstate", arrive);

showTotals();
showNotices();
remember("typing", false);
render();
