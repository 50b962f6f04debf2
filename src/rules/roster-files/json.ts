import { getNodeValue, type Node, parseTree, visit } from "jsonc-parser";
import { fold } from "../text/names.ts";
import { DEEPEST, lineAt, lineTooDeep } from "../text/nesting.ts";
import { attempt, quoted, Refusal, refuse } from "../text/refusal.ts";
import { narrowed } from "../text/stats-text.ts";
import { listingOfCells } from "./fields.ts";
import { checkCount, type Listing, type Roster } from "./roster.ts";
import type { Cell, SheetFormat } from "./sheet-format.ts";

const FORMAT = "cliffhanger-roster";
const VERSION = 1;
const MOST_KEYS = 100;

const NOT_A_ROSTER = "That JSON file is not a roster. Upload one from /team export; a whole game goes to /game import.";

/** Stats go under a spreadsheet's headings, so that the file does not change when the stored sheet does. */
export function writeJson<Sheet>(roster: Roster<Sheet>, format: SheetFormat<Sheet>): string {
  const members = roster.members.map(({ name, leader, squad, portrait, sheet }) => {
    const cells = format.columns.write(sheet).filter(({ value }) => value !== "");
    const stats = cells.map(({ heading, value }) => [heading, /^\d+$/.test(value) ? Number(value) : value]);
    return { name, leader, squad, portrait, stats: Object.fromEntries(stats) };
  });
  const file = { format: FORMAT, version: VERSION, rules: format.game.key, name: roster.name, members };
  return `${JSON.stringify(file, null, 2)}\n`;
}

export function readJson<Sheet>(text: string, format: SheetFormat<Sheet>): Listing<Sheet>[] {
  const root = treeOf(text) ?? refuse(NOT_A_ROSTER);
  const top = new Map(
    root.type === "object" ? propertiesOf(root, text).map(([key, node]) => [key.toLowerCase(), node]) : [],
  );
  const said = (key: string): string => textOf(top.get(key), text);
  if (top.has("format") && fold(said("format")) !== FORMAT) refuse(NOT_A_ROSTER);
  if (top.has("version") && Number(said("version")) !== VERSION)
    refuse(
      `The roster's version is ${quoted(said("version"))}, and this bot reads version ${VERSION}. Update the bot, or export the team as text.`,
    );
  if (top.has("rules") && ![format.game.key, fold(format.game.name)].includes(fold(said("rules"))))
    refuse(`The roster's rules are ${quoted(said("rules"))}. Upload one for ${format.game.name}.`);
  const members = root.type === "array" ? root : (top.get("members") ?? top.get("models") ?? top.get("characters"));
  if (members?.type !== "array") refuse(NOT_A_ROSTER);

  return (members.children ?? []).map((member, index) => {
    const line = lineAt(text, member.offset);
    checkCount(index + 1, line);
    if (member.type !== "object")
      refuse(`Line ${line}: Each member is an object, with a name and stats. Mend this one.`);
    const cells = propertiesOf(member, text)
      .flatMap((property) => (property[1].type === "object" ? propertiesOf(property[1], text) : [property]))
      .map(([heading, node]): Cell => ({ heading, value: textOf(node, text) }));
    return listingOfCells(line, [{ heading: "Team", value: said("name") || said("team") }, ...cells], format);
  });
}

/** Takes comments, trailing commas and curled quotes, as files that are edited by hand have them. */
export function treeOf(text: string): Node | undefined {
  const tree = attempt(() => parsed(text));
  if (!(tree instanceof Refusal)) return tree;
  const straightened = attempt(() => parsed(narrowed(text).replace(/[“”„]/g, '"').replaceAll("\u00a0", " ")));
  if (!(straightened instanceof Refusal)) return straightened;
  throw text.includes('"') ? tree : straightened;
}

/** The parser would carry on past mistakes, so a first pass stops at one. */
function parsed(text: string): Node | undefined {
  const deep = lineTooDeep(text);
  if (deep) refuse(`Line ${deep}: Brackets may be nested at most ${DEEPEST} deep. ${NOT_A_ROSTER}`);
  const onError = (_: unknown, offset: number): void => {
    const near = text
      .slice(offset, offset + 30)
      .split("\n")[0]
      ?.trim();
    refuse(
      `Line ${lineAt(text, offset)}: The JSON breaks ${near ? `at ${quoted(near)}` : "off"}. Look there for a missing comma, quote or bracket.`,
    );
  };
  const options = { allowTrailingComma: true };
  visit(text, { onError }, options);
  return parseTree(text, [], options);
}

export function propertiesOf(object: Node, text: string): [key: string, value: Node][] {
  const properties = new Map<string, Node>();
  for (const { children: [key, value] = [], offset } of object.children ?? []) {
    const name = String(key?.value);
    if (properties.has(name))
      refuse(`Line ${lineAt(text, offset)}: ${quoted(name)} is given twice. Keep one of the two.`);
    if (properties.size >= MOST_KEYS)
      refuse(`Line ${lineAt(text, offset)}: An object holds at most ${MOST_KEYS} keys. Take some out.`);
    if (value) properties.set(name, value);
  }
  return [...properties];
}

/** A value as a spreadsheet's cell would hold it. */
function textOf(node: Node | undefined, text: string): string {
  const values = node?.type === "array" ? (node.children ?? []) : node ? [node] : [];
  const nested = values.find((value) => value.children);
  if (nested)
    refuse(`Line ${lineAt(text, nested.offset)}: A number or text belongs here, such as 4 or "8[1]". Write it so.`);
  return values.map((value) => String(getNodeValue(value) ?? "").trim()).join(", ");
}
