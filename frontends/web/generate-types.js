// Writes the TypeScript types of what the pages send and receive, from parlor's own JSON Schemas.
// With --check it writes nothing, and fails if the file is out of date.
//
// Only the commands that a page names are included, and without their descriptions. So the file
// changes only when something that the pages depend on does.

/** @import { JSONSchema } from "json-schema-to-typescript" */

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { compile } from "json-schema-to-typescript";
import { BINARY } from "./browser-tests/parlor.js";

const SCRIPTS = new URL("pages/scripts/", import.meta.url);
const TYPES = new URL("server/types.d.ts", SCRIPTS);
const BANNER = "// Generated from parlor's schemas by `npm run types`. Do not edit.";

/** The types that have a name. Each schema brings its own, and they are pooled here. */
const /** @type {Record<string, JSONSchema>} */ named = {};

/** @param {string} frontEnd */
const schemasOf = (frontEnd) =>
  JSON.parse(execFileSync(BINARY, [frontEnd, "--schema"], { encoding: "utf8", maxBuffer: 1e8 }));

/** @type {<T, U>(object: Record<string, T>, change: (value: T) => U) => Record<string, U>} */
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** @param {Record<string, JSONSchema>} properties */
const objectOf = (properties) =>
  /** @type {JSONSchema} */ ({ type: "object", properties, required: Object.keys(properties) });

/**
 * Gives a type its name, and returns a reference to it. If another type has that name already,
 * as with a game's settings when they are read and when they are written, it stays nameless.
 * @type {(name: string, type: JSONSchema) => JSONSchema}
 */
function christen(name, type) {
  named[name] ??= type;
  return isDeepStrictEqual(named[name], type) ? { $ref: `#/definitions/${name}` } : type;
}

/**
 * Keeps of a schema what TypeScript can express, in the older draft that the compiler reads.
 * @type {(schema: JSONSchema, definitions?: Record<string, JSONSchema>) => JSONSchema}
 */
function simplify(schema, definitions = schema.$defs) {
  if (typeof schema !== "object") return schema;
  const inner = (/** @type {JSONSchema} */ part) => simplify(part, definitions);
  const name = schema.$ref?.split("/").at(-1);
  const reference = name && christen(name, inner(definitions[name]));
  if (reference && !schema.properties) return reference;
  const { items, additionalProperties: others } = schema;
  const kept = {
    type: schema.type,
    const: schema.const,
    enum: schema.enum,
    required: schema.required,
    properties: schema.properties && mapValues(schema.properties, inner),
    additionalProperties: others ? inner(/** @type {JSONSchema} */ (others)) : undefined,
    items: schema.prefixItems?.map(inner) ?? (items && inner(items)),
    minItems: schema.prefixItems?.length,
    anyOf: (schema.anyOf ?? schema.oneOf)?.map(inner),
  };
  const own = Object.fromEntries(Object.entries(kept).filter(([, value]) => value !== undefined));
  return reference ? { allOf: [reference, own] } : own;
}

/** A reply that is a struct is named after it, as `Step` is. @param {JSONSchema} schema */
const replyType = (schema) =>
  schema.properties && schema.title ? christen(schema.title, simplify(schema)) : simplify(schema);

const code = readdirSync(SCRIPTS, { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".js"))
  .map((file) => readFileSync(new URL(file, SCRIPTS), "utf8"))
  .join("\n");
const all = Object.entries(schemasOf("pipe").commands);
const commands = Object.fromEntries(all.filter(([name]) => code.includes(`"${name}"`)));

// What the pages receive comes first, so that it has the first claim to each name.
for (const [name, schema] of Object.entries(schemasOf("web"))) christen(name, simplify(schema));
const replies = objectOf(mapValues(commands, ({ reply }) => replyType(reply)));
const args = objectOf(mapValues(commands, ({ args }) => simplify(args)));

const root = { ...objectOf({ args, replies }), definitions: named };
const types = await compile(root, "Commands", {
  bannerComment: BANNER,
  additionalProperties: false,
  unreachableDefinitions: true,
  style: { printWidth: 100 },
});
// The compiler notes on each type where it was found, which says nothing to a reader.
const text = types.replace(/^ *\/\*\*\n(?: *\*.*\n)+/gm, "");

if (!process.argv.includes("--check")) writeFileSync(TYPES, text);
else if (readFileSync(TYPES, "utf8") !== text) {
  console.error("The pages' types are out of date. Build parlor, and run: npm run types");
  process.exitCode = 1;
}
