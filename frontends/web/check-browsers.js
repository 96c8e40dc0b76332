// Holds the pages' scripts and styles to the oldest browsers that index.html names.
//
// esbuild finds syntax that is too new, since it would have to rewrite it for those browsers. MDN's
// tables find functions, properties and keywords, by name. A name passes if any feature of that name
// is old enough, so `.at` would pass for an array even if only strings had it.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { transformSync } from "esbuild";

/** @import { CompatData, Identifier } from "@mdn/browser-compat-data" */

/** @type {CompatData} */
const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Names that are too new, and why the pages may use it all the same. */
const HARMLESS = {
  roundRect: "the tree's painter draws square corners without it",
  ink: "it is one of the theme's colours, and not the browser's handwriting",
  "scrollbar-width": "it only slims a scroll bar",
  "text-wrap": "it only evens out lines",
  "box-decoration-break": "it stands beside its -webkit- form",
  "user-select": "it stands beside its -webkit- form",
  "text-size-adjust": "only phones enlarge text unasked",
  ":has": "it only widens the Tree and Room pages",
};

const read = (/** @type {string} */ path) =>
  readFileSync(new URL(`pages/${path}`, import.meta.url), "utf8");

const named = read("index.html").matchAll(/(Safari|Chrome|Edge|Firefox) ([\d.]*\d)/g);
const OLDEST = [...named].map(([, name, version]) => ({ browser: name.toLowerCase(), version }));

/** @param {Identifier} feature */
const isOldEnough = ({ __compat }) =>
  OLDEST.every(({ browser, version }) =>
    [__compat?.support[/** @type {"chrome"} */ (browser)] ?? []].flat().some((it) => {
      const added = Number.parseFloat(String(it.version_added).replace("≤", ""));
      return added <= Number(version) && !it.flags && !it.prefix && !it.alternative_name;
    }),
  );

/** @type {(parent: object) => [string, Identifier][]} */
const featuresOf = (parent) => Object.entries(parent).filter(([name]) => name !== "__compat");

/** The names that only features which are too new have. @param {[string, Identifier][]} features */
function tooNew(features) {
  const old = new Set(features.filter(([, it]) => isOldEnough(it)).map(([name]) => name));
  return new Set(features.map(([name]) => name).filter((name) => !old.has(name)));
}

const classes = [...featuresOf(mdn.api), ...featuresOf(mdn.javascript.builtins)];
const members = classes.flatMap(([owner, it]) =>
  featuresOf(it).map(([name, member]) => ({ owner, name: name.replace(/_static$/, ""), member })),
);
const NEW_GLOBALS = tooNew(classes);
const NEW_MEMBERS = tooNew(members.map(({ name, member }) => [name, member]));
const NEW_STATICS = tooNew(members.map(({ owner, name, member }) => [`${owner}.${name}`, member]));

const { properties, selectors, types } = mdn.css;
const functions = featuresOf(types).flatMap((it) => [it, ...featuresOf(it[1])]);
const NEW_PROPERTIES = tooNew(featuresOf(properties));
const NEW_VALUES = tooNew(
  featuresOf(properties)
    .filter(([, property]) => isOldEnough(property))
    .flatMap(([name, property]) =>
      featuresOf(property).map(([value, it]) => [`${name}: ${value}`, it]),
    ),
);
const NEW_FUNCTIONS = tooNew(functions);
const NEW_UNITS = tooNew(featuresOf(types.length));
const NEW_SELECTORS = tooNew(featuresOf(selectors));
const NEW_RULES = tooNew(featuresOf(mdn.css["at-rules"]));

/** @type {(code: string, pattern: RegExp, names: Set<string>) => string[]} */
const uses = (code, pattern, names) =>
  [...code.matchAll(pattern)].map((match) => match[1]).filter((name) => names.has(name));

/** @param {string} code */
function newInScript(code) {
  const bare = code.replace(/"(\\.|[^"\\\n])*"/g, '""');
  const names = [
    ...uses(bare, /\b([A-Z]\w*\.\w+)/g, NEW_STATICS),
    ...uses(bare, /(?:new |instanceof |[^.\w](?=\w+[(.]))(\w+)/g, NEW_GLOBALS),
    ...uses(bare, /(?<!\.)\.(\w+)/g, NEW_MEMBERS),
  ];
  return names.filter((name) => !ownNames.has(name));
}

/** @param {string} code */
const newInStyles = (code) => [
  ...uses(code, /^ *([a-z][\w-]*): /gm, NEW_PROPERTIES),
  ...uses(code, /^ *([\w-]+: [\w-]+);/gm, NEW_VALUES),
  ...uses(code, /[ (]([a-z][\w-]*)\(/g, NEW_FUNCTIONS),
  ...uses(code, /\d([a-z]+)/g, NEW_UNITS),
  ...uses(code, /:([a-z][\w-]*)/g, NEW_SELECTORS).map((name) => `:${name}`),
  ...uses(code, /@([\w-]+)/g, NEW_RULES),
];

const files = readdirSync(new URL("pages", import.meta.url), { recursive: true }).map(String);

/** What the scripts and the server's replies define themselves may share a new feature's name. */
const DEFINITION =
  /(?:function|class|const|let|get) (\w+)|^ +(?:async )?(\w+)(?:\??:| =|\(.*\{$|,$)|[{,] (\w+)[:,]|this\.(\w+) =/gm;
const ownNames = new Set(
  files
    .filter((file) => /\.[jt]s$/.test(file))
    .flatMap((file) => [...read(file).matchAll(DEFINITION)].flatMap((match) => match.slice(1))),
);

/** @param {string} file */
function faultsIn(file) {
  const loader = file.endsWith(".css") ? "css" : "js";
  const compile = (/** @type {string[]} */ target) =>
    transformSync(read(file), { loader, target }).code;
  const code = compile(["esnext"]);
  const isForAny = file.endsWith("browser-check.js");
  const lowered = compile(isForAny ? ["es5"] : OLDEST.map((it) => it.browser + it.version));
  const kept = new Set(lowered.split("\n"));
  const rewritten = code.split("\n").filter((line) => !kept.has(line));
  const names = loader === "css" ? newInStyles(code) : newInScript(code);
  return [...rewritten, ...new Set(names)].filter((it) => !Object.hasOwn(HARMLESS, it));
}

for (const file of files.filter((file) => /\.(js|css)$/.test(file))) {
  for (const fault of faultsIn(file)) {
    console.error(`${file}: too new for the oldest browsers: ${fault.trim()}`);
    process.exitCode = 1;
  }
}
