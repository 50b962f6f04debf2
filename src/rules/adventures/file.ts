import { findNodeAtLocation, getNodeValue, type Node } from "jsonc-parser";
import { z } from "zod";
import { RULE_SETS } from "../referee/registry.ts";
import { propertiesOf, treeOf } from "../roster-files/json.ts";
import { cutToFit } from "../text/limits.ts";
import { fold, loosely } from "../text/names.ts";
import { DEEPEST, lineAt, lineTooDeep } from "../text/nesting.ts";
import { refuse } from "../text/refusal.ts";
import type { AdventureFault } from "./branches.ts";
import type { Adventure } from "./format.ts";
import { ADVENTURE_LIMITS, adventureSchema } from "./format.ts";
import { rehearse } from "./rehearsal.ts";

const NOT_AN_ADVENTURE =
  "That file is not an adventure. /gm adventure export:True saves one; a roster goes to /team import, and a whole game to /game import.";

function requireKeysOnce(node: Node, text: string): void {
  if (node.type === "object") propertiesOf(node, text);
  for (const child of node.children ?? []) requireKeysOnce(child, text);
}

type Shape = z.core.JSONSchema._JSONSchema;

const YES_OR_NO = new Map(Object.entries({ true: true, yes: true, false: false, no: false }));

/** The fixed word that was meant. A game may go by its title. */
function wordAmong(words: readonly unknown[], typed: string): unknown {
  const meant = Object.values(RULE_SETS).find(({ title }) => loosely(title) === loosely(typed))?.name ?? typed;
  return words.find((word) => loosely(String(word)) === loosely(meant));
}

function valueMeant({ type, enum: words, anyOf = [] }: Exclude<Shape, boolean>, typed: string): unknown {
  if (type === "boolean") return YES_OR_NO.get(fold(typed));
  if (type === "integer") return /^\d+$/.test(typed) ? Number(typed) : undefined;
  return wordAmong(words ?? anyOf.flatMap((way) => way.const ?? []), typed);
}

/**
 * Respells keys and fixed words as the schema has them, whatever their case and spacing, and drops keys that are null.
 * It changes the tree itself, which still knows the line of each. What it cannot place is left for the schema to refuse.
 */
function respell(node: Node, shape: Shape | Shape[] | undefined): void {
  if (typeof shape !== "object" || Array.isArray(shape)) return;
  const { properties = {}, items } = shape;
  const { type, value, children = [] } = node;
  if (type === "string") Object.assign(node, { value: valueMeant(shape, value.trim()) ?? value.trim() });
  if (type === "array") for (const item of children) respell(item, items);
  if (type !== "object") return;
  for (const [key, item] of children.map((property) => property.children ?? [])) {
    if (!key || !item) continue;
    Object.assign(key, { value: wordAmong(Object.keys(properties), key.value) ?? key.value });
    respell(item, properties[key.value]);
  }
  Object.assign(node, { children: children.filter((property) => property.children?.[1]?.type !== "null") });
}

/** Of the ways to write a value, the fault is in the one that was nearest to it. */
function faultOf(issue: z.core.$ZodIssue): AdventureFault {
  const { path } = issue;
  if (issue.code === "unrecognized_keys") {
    const [key = ""] = issue.keys;
    return { path: [...path, key], cause: "There is no such key. Mend its spelling, or take it out." };
  }
  if (issue.input === undefined) return { path, cause: "This is missing. Add it." };
  if (issue.code !== "invalid_union") return { path, cause: issue.message.replace(/\.?$/, ".") };
  const ways = issue.errors.flatMap((way) => way.slice(0, 1));
  const deeper = ways.find((way) => way.path.length > 0);
  if (deeper) return faultOf({ ...deeper, path: [...path, ...deeper.path] });
  return {
    path,
    cause: `Invalid input: ${ways.map(({ message }) => message.replace(/^.*: |, received.*/g, "")).join(", or ")}.`,
  };
}

function placeOf({ path }: AdventureFault): string {
  return cutToFit(z.core.toDotPath(path), 100) || "the file";
}

/** Reads a file that may have been edited by hand, or refuses it whole with the line, the place and the cause. */
export function readAdventure(text: string): Adventure {
  return parseAdventure(text, rehearse);
}

/** The same, with no rehearsal unless one is given to `check` it. */
export function parseAdventure(text: string, check?: typeof rehearse): Adventure {
  const deep = lineTooDeep(text);
  if (deep) refuse(`Line ${deep}: Brackets may be nested at most ${DEEPEST} deep. Take some out.`);
  const root = text.includes("{") ? treeOf(text) : undefined;
  if (root?.type !== "object" || findNodeAtLocation(root, ["format"])) refuse(NOT_AN_ADVENTURE);
  respell(root, z.toJSONSchema(adventureSchema, { io: "input" }));
  requireKeysOnce(root, text);
  const refuseAt = (fault: AdventureFault): never => {
    const path = fault.path.map((step) => (typeof step === "number" ? step : String(step)));
    // What is missing has no line of its own, so it takes that of what should hold it.
    const node = path.map((_, end) => findNodeAtLocation(root, path.slice(0, end + 1))).findLast(Boolean) ?? root;
    return refuse(`Line ${lineAt(text, node.offset)}, ${placeOf(fault)}: ${fault.cause} Nothing in the file was used.`);
  };
  const parsed = adventureSchema.safeParse(getNodeValue(root), { reportInput: true });
  if (!parsed.success) {
    const { issues } = parsed.error;
    // A misspelt key is also a missing one, and the spelling is the cause.
    const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
    return issue ? refuseAt(faultOf(issue)) : refuse(NOT_AN_ADVENTURE);
  }
  const fault = check?.(parsed.data);
  return fault ? refuseAt(fault) : parsed.data;
}

/** One line for each paragraph, row of the map, part, thing and goal; and none for an empty list. */
function laidOut(value: unknown, depth: number): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const items = Object.entries(value)
    .filter(([, item]) => item !== undefined && !(Array.isArray(item) && item.length === 0))
    .map(([key, item]) => `${Array.isArray(value) ? "" : `${JSON.stringify(key)}: `}${laidOut(item, depth + 1)}`);
  if (depth > 3) return Array.isArray(value) ? `[${items.join(", ")}]` : `{ ${items.join(", ")} }`;
  const indent = "  ".repeat(depth);
  return `${open}\n${items.map((item) => `${indent}  ${item}`).join(",\n")}\n${indent}${close}`;
}

export function requireSmall(text: string): void {
  if (new TextEncoder().encode(text).length > ADVENTURE_LIMITS.bytes)
    refuse(
      `An adventure holds at most ${ADVENTURE_LIMITS.bytes / 1024} KiB, apart from its pictures. Go on with another, in another channel.`,
    );
}

export function writeAdventure(adventure: Adventure): string {
  const text = `${laidOut(adventureSchema.parse(adventure), 0)}\n`;
  requireSmall(text);
  return text;
}

/** No file is handed out that would not open. */
export function requireStageable(adventure: Adventure): void {
  const fault = rehearse(adventure);
  if (fault) refuse(`That would not open in another game, so nothing was saved. At ${placeOf(fault)}: ${fault.cause}`);
}
