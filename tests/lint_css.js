// Checks stylesheets against the grammar of CSS, with css-tree. A browser drops in silence what it
// can't read.
/* eslint-env node */
"use strict";

const fs = require("fs");
const csstree = require("css-tree");

function faultsIn(text) {
    const faults = [];
    const sheet = csstree.parse(text, {
        positions: true,
        onParseError: ({line, message}) => faults.push({line, message}),
    });
    const declarations = csstree.findAll(sheet, ({type}) => type === "Declaration");
    const variables = new Map(declarations.filter(({property}) => property.startsWith("--"))
        .map(({property, value}) => [property, csstree.generate(value)]));
    for (const {property, value, loc} of declarations) {
        // The grammar can't judge var(), so each gives way to a value that the sheet gives it.
        const plain = csstree.generate(value).replace(/var\((--[\w-]+)\)/g,
            (whole, name) => variables.get(name) || whole);
        const {error} = variables.has(property) ? {} : csstree.lexer.matchProperty(property, plain);
        if (error)
            faults.push({line: loc.start.line, message: `${property}: ${plain}: ${error.message}`});
    }
    return faults;
}

for (const file of process.argv.slice(2)) {
    for (const {line, message} of faultsIn(fs.readFileSync(file, "utf8"))) {
        console.error(`${file}:${line}: ${message.split("\n")[0]}`);
        process.exitCode = 1;
    }
}
