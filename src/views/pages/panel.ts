import { sceneAfter, sceneReached } from "../../rules/adventures/branches.ts";
import type { Adventure, AdventureScene, List } from "../../rules/adventures/format.ts";
import { LISTS } from "../../rules/adventures/format.ts";
import type { Entry } from "../../rules/adventures/revising.ts";
import { entriesOf, titleOf } from "../../rules/adventures/revising.ts";
import type { Sizing } from "../../rules/simulation/felling.ts";
import { isRuling } from "../../rules/state/questions.ts";
import { oneLine } from "../../rules/text/names.ts";
import type { Desk, Spot } from "../../table/adventures/desk.ts";
import { entryKey, HOME, keyOf, ON_THE_TABLE, playStamp, spotOf } from "../../table/adventures/desk.ts";
import type { Control } from "../message/controls.ts";
import { buttonRows, menuRows, OPTIONS_A_MENU } from "../message/controls.ts";
import { bold, clipped, counted, plain, subtext } from "../message/markdown.ts";
import type { PanelAct } from "../message/presses.ts";
import { COLOURS, type Reply, type Row } from "../message/reply.ts";
import { contentsOf } from "./adventure.ts";
import { sizingLines } from "./felling.ts";
import { formsAt, LIST_WORDS, labelOf, textOf } from "./panel-forms.ts";

/** So many lines of a list fit a phone's screen, with the buttons. The menu has the rest. */
const LINES = 6;
/** So many characters of a title fit one line there. */
const ONE_LINE = 26;

const SHOW: PanelAct = { kind: "show", page: 0 };

function control(desk: Desk, label: string, act: PanelAct, at: Spot = desk.at, style?: Control["style"]): Control {
  return { label, press: { kind: "panel", gameId: desk.table.id, at, act }, ...(style && { style }) };
}

function link(desk: Desk, label: string, at: Spot): Control {
  return control(desk, label, SHOW, at);
}

/** The buttons of those of these forms that the page has. */
function formButtons(desk: Desk, names?: readonly string[], at: Spot = desk.at): Control[] {
  return formsAt(desk)
    .filter(({ name }) => names?.includes(name) ?? true)
    .map(({ name }) => control(desk, `${name}…`, { kind: "form", name, stamp: "" }, at));
}

function page(lines: string[], ...rows: (Control[] | { menu: Row[] })[]): Reply {
  return {
    panels: [{ lines, colour: COLOURS.quiet }],
    rows: rows.flatMap((row) => ("menu" in row ? row.menu : buttonRows(row))),
  };
}

function brief(text: string, length: number): string {
  return plain(clipped(oneLine(text), length));
}

function openButton(desk: Desk, label: string, adventure: Adventure, scene: AdventureScene | undefined): Control[] {
  const { game } = desk.table;
  const act = { kind: "open", stamp: playStamp(desk.table) } as const;
  return scene && !game.scene && !game.draft ? [control(desk, label, act, spotOf(adventure, scene), "main")] : [];
}

/** A few of a list's lines, from `first`, and how many others there are. */
function someOf(lines: readonly string[], first = 0): string[] {
  const shown = lines.slice(Math.max(0, Math.min(first, lines.length - LINES))).slice(0, LINES);
  return shown.length < lines.length ? [...shown, subtext(`And ${lines.length - shown.length} more.`)] : shown;
}

function homePage(desk: Desk): Reply {
  const { table, adventure, adventures, own } = desk;
  const { game } = table;
  const { scenes = [] } = adventure ?? {};
  const reached = adventure && sceneReached(game, adventure);
  const here = reached ? scenes.indexOf(reached) : -1;
  const at = adventure ? spotOf(adventure) : HOME;
  const rulings = game.questions.filter(isRuling).length;
  const fired = game.events?.flatMap(({ fired, words }) => (fired ? words.when : [])) ?? [];
  const titles = scenes
    .map(({ name }) => clipped(name, ONE_LINE))
    .map((name, index) => `${index + 1}. ${index === here ? `${bold(name)} ◀` : plain(name)}`);
  const lines = [
    `### ${adventure ? plain(clipped(adventure.name, ONE_LINE)) : "The GM's panel"}`,
    ...(adventure ? someOf(titles, here - 1) : ["There is no adventure here yet. Add a scene, and build your own."]),
    ...(game.scene ? [`🎬 ${bold(game.scene.name)} is under way.`] : []),
    ...(fired.length > 0 ? [`⚡ Fired so far: ${brief(fired.join("; "), 120)}.`] : []),
    ...(game.draft ? ["🎬 A scene is being set on the table. Start it there, or clear it away."] : []),
    ...(rulings > 0 ? [`❓ ${counted(rulings, "ruling waits", "rulings wait")} for you.`] : []),
    subtext("Opening a scene tells the channel."),
  ];
  const next = adventure && reached ? sceneAfter(adventure, reached, game.bookmark ?? {}) : scenes[0];
  const opening = adventure
    ? openButton(desk, `Open ${clipped(next?.name ?? "", rulings > 0 ? 14 : 24)}`, adventure, next)
    : adventures.slice(0, 3).flatMap((each) => openButton(desk, `Open ${each.name}`, each, each.scenes[0]));
  const choices = [
    ...scenes.flatMap((scene, index) =>
      adventure ? link(desk, `${index + 1}. ${scene.name}`, spotOf(adventure, scene)) : [],
    ),
    ...adventures.flatMap((each) => (each === adventure ? [] : link(desk, `Look at ${each.name}`, spotOf(each)))),
    ...(adventure && !own
      ? formButtons(desk, ["Add a scene"], HOME).map((it) => ({ ...it, label: "Begin my own…" }))
      : []),
  ];
  return page(
    lines,
    [
      ...(rulings > 0
        ? [control(desk, `Rulings (${rulings})`, { kind: "listing", listing: "rulings" }, HOME, "main")]
        : []),
      ...opening,
      ...formButtons(desk, ["End scene"], at),
    ],
    { menu: menuRows("scenes", adventure ? "Scenes…" : "Ready-made…", choices) },
    [
      ...formButtons(desk, ["Add a scene"], at),
      ...(adventure ? [control(desk, "Adventure", { kind: "book" }, at)] : []),
    ],
    [
      link(desk, "On the table", ON_THE_TABLE),
      control(desk, "Notes", { kind: "listing", listing: "notes" }, HOME),
      { label: "Say…", press: { kind: "say", gameId: table.id, userId: "", userName: "" } },
    ],
    formButtons(desk, ["Reveal", "Rest", "Award"], at),
  );
}

export function bookPage(desk: Desk): Reply {
  const { adventure, own } = desk;
  if (!adventure) return homePage(desk);
  const about =
    adventure === own
      ? "It is kept with this game. Export it to play it in another, or to keep a copy."
      : "It comes with the bot. If you change it, this game keeps its own copy.";
  return page(
    [`### ${plain(adventure.name)}`, `${counted(adventure.scenes.length, "scene")}. ${about}`],
    [...formButtons(desk, ["Rename"]), control(desk, "Export", { kind: "export" })],
    [...(adventure === own ? [removeButton(desk)] : []), link(desk, "Back", desk.at)],
  );
}

function removeButton(desk: Desk): Control {
  return control(desk, "Remove", { kind: "remove", sure: false });
}

function listButtons(desk: Desk, scene: AdventureScene, lists: readonly List[]): Control[] {
  return lists.map((list) => {
    const { length } = entriesOf(scene, list);
    return link(desk, `${LIST_WORDS[list].all}${length > 0 ? ` ${length}` : ""}`, { ...desk.at, list });
  });
}

function tablePage(desk: Desk, scene: AdventureScene): Reply {
  const { game } = desk.table;
  const staged = game.scene ?? game.draft;
  const stamp = playStamp(desk.table);
  const about = game.scene
    ? `${bold(scene.name)} is under way. A change here is made at once, and the channel is told of all that is not hidden.`
    : game.draft
      ? "A scene is being set, out of the players' sight. They do see who joins the cast, unless it is hidden."
      : "No scene is under way. The channel is told of changes to the cast, unless they are hidden.";
  return page(
    ["### On the table", about],
    listButtons(
      desk,
      scene,
      staged ? ["cast", "things", "goals", ...(game.scene ? (["events"] as const) : [])] : ["cast"],
    ),
    game.draft
      ? [
          control(desk, "Start it", { kind: "draft", starts: true, stamp }, desk.at, "main"),
          control(desk, "Clear it away", { kind: "draft", starts: false, stamp }, desk.at, "risky"),
        ]
      : [],
    [...(game.field ? [control(desk, "Map", { kind: "map" })] : []), link(desk, "Back", HOME)],
  );
}

function scenePage(desk: Desk, adventure: Adventure, scene: AdventureScene): Reply {
  const { scenes } = adventure;
  const index = scenes.indexOf(scene);
  const reached = sceneReached(desk.table.game, adventure) === scene;
  const lines = [
    `### ${index + 1}. ${plain(scene.name)}`,
    subtext(contentsOf(scene)),
    ...(scene.opening.length > 0 ? [`> ${brief(scene.opening.join(" "), 120)}`] : []),
    ...(reached
      ? ["The game is at this scene. Changes here count when it is next opened; **On the table** changes it now."]
      : []),
  ];
  const moves = [
    { label: "Earlier", to: index - 1 },
    { label: "Later", to: index + 1 },
  ].flatMap(({ label, to }) => (scenes[to] ? control(desk, label, { kind: "move", to }) : []));
  return page(
    lines,
    [...formButtons(desk, ["Story", "Notes", "Next"]), control(desk, "Map", { kind: "map" })],
    listButtons(desk, scene, LISTS),
    [...moves, removeButton(desk)],
    [
      ...openButton(desk, "Open", adventure, scene),
      ...(reached ? [link(desk, "On the table", ON_THE_TABLE)] : []),
      control(desk, "Read", { kind: "read" }),
      link(desk, "Back", spotOf(adventure)),
    ],
  );
}

export function mapPage(desk: Desk, picture: Reply["picture"]): Reply {
  const { scene, live } = desk;
  const about = picture
    ? live
      ? "With all that is hidden."
      : "As it opens, with stand-ins for two players."
    : scene?.map
      ? "It has no map, so players say how far things are."
      : "It is only story and cast. To set things out in it, give it a map, or the word none.";
  const number = scene && desk.adventure ? desk.adventure.scenes.indexOf(scene) + 1 : 0;
  const command = live ? "`/gm map picture:`" : `\`/gm map scene:${number} picture:\``;
  return {
    ...page(
      [`### ${plain(scene?.name ?? "")}`, about, subtext(`${command} lays your own under the grid.`)],
      [...formButtons(desk, ["Change", "Paint"]), link(desk, "Back", desk.at)],
    ),
    picture: picture ?? null,
  };
}

/** What tells one entry from the next. */
function gistOf({ counts, kind, at, range, side, hidden, picture, then, next }: Entry): string {
  const where = at ?? (range === undefined ? undefined : `${range} off`);
  const facts = [
    counts && `× ${textOf("counts", counts)}`,
    kind,
    where,
    side && `side: ${side}`,
    hidden && "hidden",
    picture && "a picture",
    then && [then].flat().join("; "),
    next && `to ${next}`,
  ];
  return facts.filter(Boolean).join(" · ");
}

const WITH_PICTURE = subtext("For a picture: `/notes add picture:` with `to:` yourself, and then **Share…**.");

function listPage(desk: Desk, scene: AdventureScene, list: List, number: number): Reply {
  const all = entriesOf(scene, list);
  const first = number * OPTIONS_A_MENU < all.length ? number * OPTIONS_A_MENU : 0;
  const lines = all.map((entry) => `${bold(clipped(titleOf(entry), 60))} ${brief(gistOf(entry), 40)}`.trim());
  const choices = all.slice(first, first + OPTIONS_A_MENU).map((entry) => ({
    ...link(desk, titleOf(entry), { ...desk.at, entry: entryKey(all, entry) }),
    detail: gistOf(entry),
  }));
  const next = { kind: "show", page: first / OPTIONS_A_MENU + 1 } as const;
  const heading = `### ${LIST_WORDS[list].all}: ${desk.live ? "on the table" : plain(scene.name)}`;
  return page(
    [
      heading,
      ...(all.length > 0 ? someOf(lines, first) : ["None yet."]),
      ...(list === "handouts" ? [WITH_PICTURE] : []),
    ],
    { menu: menuRows("entries", "Change one…", choices) },
    [
      ...formButtons(desk),
      ...(all.length > OPTIONS_A_MENU ? [control(desk, "Others", next)] : []),
      link(desk, "Back", { ...desk.at, list: null }),
    ],
  );
}

/** An entry's keys share so many characters. Its forms have them whole. */
const ENTRY_ROOM = 400;

function entryPage(desk: Desk, list: List, entry: Entry, sizing: Sizing | null): Reply {
  // A rank in the stats overrules the part's own.
  const untold = [
    "name",
    "win",
    "title",
    "when",
    "label",
    "picture",
    ...(/\b(hero|sidekick|extra)\b/i.test(`${entry.stats}`) ? ["rank"] : []),
  ];
  const facts = Object.entries(entry).filter(
    ([key, value]) =>
      !untold.includes(key) && textOf(key, value) && (Array.isArray(value) || typeof value !== "object"),
  );
  const long = facts.filter(([key, value]) => textOf(key, value).length > 30).length;
  const room = Math.max(30, Math.floor((ENTRY_ROOM - 20 * facts.length) / Math.max(1, long)));
  const told = facts.map(
    ([key, value]) =>
      `**${labelOf(key)}** ${brief(textOf(key, value).replaceAll("\n", key === "then" ? " / " : " "), room)}`,
  );
  const listed = { ...desk.at, entry: "" };
  const forms = formButtons(desk);
  return page(
    [
      `### ${plain(clipped(titleOf(entry), 80))}`,
      subtext(`${LIST_WORDS[list].all}: ${desk.live ? "on the table" : plain(desk.scene?.name ?? "")}`),
      told.join(" · "),
      ...(sizing ? sizingLines(sizing) : []),
    ],
    sizing?.advice
      ? [control(desk, "Make that change", { kind: "rebalance", stamp: keyOf(sizing.advice.stats) }, desk.at, "main")]
      : [],
    forms.slice(0, 3),
    forms.slice(3),
    [
      control(desk, "Add…", { kind: "form", name: "Add", stamp: "" }, listed),
      removeButton(desk),
      link(desk, "Back", listed),
    ],
  );
}

export function removalPage(desk: Desk): Reply {
  const { adventure, scene, entry, live } = desk;
  const alone =
    scene && !entry && adventure?.scenes.length === 1 ? " It is the only scene, so the adventure goes too." : "";
  const undo = live ? "`/game undo` would bring it back." : "This cannot be undone.";
  return page(
    [`Remove ${bold(entry ? titleOf(entry) : ((scene ?? adventure)?.name ?? ""))}?${alone} ${undo}`],
    [control(desk, "Yes, remove it", { kind: "remove", sure: true }, desk.at, "risky"), link(desk, "Keep it", desk.at)],
  );
}

/** The page that a spot means. `sizing` is of its entry, if that is a foe. */
export function panelPage(desk: Desk, sizing: Sizing | null, number: number): Reply {
  const { adventure, scene, list, entry, live } = desk;
  if (list && entry) return entryPage(desk, list, entry, sizing);
  if (scene && list) return listPage(desk, scene, list, number);
  if (scene && live) return tablePage(desk, scene);
  return scene && adventure ? scenePage(desk, adventure, scene) : homePage(desk);
}

/** The way back to the panel, from the GM's other private messages. */
export function panelButton(gameId: string): Control {
  return { label: "GM's panel", press: { kind: "panel", gameId, at: HOME, act: { kind: "afresh" } } };
}
