// The address says what the page shows, as in #view=tree&base=net::Op or #name=net::Pool. The page
// is always drawn from it, so links, reloading, Back and Forward need nothing more.
/* exported START, readAddress, addressOf, recall, remember */
"use strict";

const START = {
    view: "classes", search: "", method: "", takes: "", status: "", base: "", rule: "", name: "",
};

function readAddress() {
    const given = new URLSearchParams(location.hash.slice(1));
    return Object.fromEntries(Object.keys(START).map((key) => [key, given.get(key) || START[key]]));
}

function addressOf(state) {
    const changed = Object.keys(START).filter((key) => state[key] !== START[key]);
    const query = new URLSearchParams(changed.map((key) => [key, state[key]]));
    return `#${query.toString().replace(/%3A/g, ":")}`;
}

// What Back should restore, but a link should not carry, is kept with the entry in the history.
const recall = (key) => (history.state || {})[key];

function remember(key, value) {
    history.replaceState({...history.state, [key]: value}, "");
}
