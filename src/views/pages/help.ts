import { actorOf, seatOf } from "../../records/seats.ts";
import type { SeenTable } from "../../records/table.ts";
import { RULE_SETS } from "../../rules/referee/registry.ts";
import { RULES_NAMES } from "../../rules/state/game.ts";
import { ownerOf } from "../../rules/state/lookup.ts";
import { listed } from "../../rules/text/refusal.ts";
import { readyAdventures } from "../../table/adventures/ready-made.ts";
import { admitsGm } from "../../table/core/without-gm.ts";
import { buttonRows, type Control, menuRows, peopleRow, runButton } from "../message/controls.ts";
import { bold, displayNames, plain, subtext } from "../message/markdown.ts";
import { COLOURS, type Reply } from "../message/reply.ts";
import { owedText } from "../turn/owed.ts";
import { PLAYING, RULES, RUNNING, type Topic } from "./help-topics.ts";

function main(control: Control): Control {
  return { ...control, style: "main" };
}

function linkTo({ name, title }: Topic): Control {
  return runButton(title, "help", "topic", name);
}

/** What people come for. Each is one phone screen, and ends in a button that does it. */
export function tasks(): Topic[] {
  const newSheet = { kind: "own-sheet", editing: false, rank: "", name: "" } as const;
  return [
    {
      name: "dice",
      title: "Roll dice",
      lines: [
        "`/roll` works anywhere, with no game. `5D[2]` is five SuperSystem dice with two re-rolls, and `2d10+3` is any other dice.",
        "With a sheet of your own, you can roll by name, as in `/roll pool:agility` or `/roll pool:strike`.",
      ],
      rows: buttonRows([
        { label: "Make my sheet…", press: newSheet },
        main(runButton("Roll 5D[2]", "roll", "pool", "5D[2]")),
      ]),
    },
    {
      name: "bot",
      title: "Fight the bot",
      words: "learn lesson tutorial practice solo spar",
      lines: [
        "**SuperSystem** is superheroes, and **Pulp Action** is 1930s adventure. Each has five short lessons, played by buttons.",
        "If you know the game, `/spar` is a whole SuperSystem battle.",
      ],
      rows: buttonRows([
        runButton("Fight a battle", "spar"),
        ...RULES_NAMES.map((rules) => main(runButton(`Learn ${RULE_SETS[rules].title}`, "spar", "lesson", rules))),
      ]),
    },
    {
      name: "adventure",
      title: "Play an adventure",
      words: "story campaign",
      lines: [
        "An adventure is a whole story, for one to four people, with no GM. Pick a hero, press **Begin**, and play by the buttons. Friends can **Join** at any time.",
        ...readyAdventures().map(({ name, rules }) => `- ${bold(name)}, for ${RULE_SETS[rules].title}`),
      ],
      rows: buttonRows(
        readyAdventures()
          .slice(0, 15)
          .map(({ name }) => main(runButton(name, "spar", "adventure", name))),
      ),
    },
    {
      name: "friend",
      title: "Play a friend",
      words: "opponent",
      lines: [
        "A challenge is a SuperSystem battle for two, in a thread of its own. You each move when you have time.",
        "You each field a team of your own, or a ready-made hero if you have none. You see the odds before you agree.",
        subtext("`/team challenge` also takes a map, a scenario or a cap. `/league start` runs a season."),
      ],
      rows: [peopleRow("Challenge a friend…", "team challenge", "user")],
    },
    {
      name: "run",
      title: "Run a game",
      lines: [
        "1. Start a game in this channel. That makes you its GM.",
        "2. Each player takes a character, with `/character sample`.",
        "3. Tell the story with `/say`. Call for a roll with `/gm check`. `/gm save ask:True` has players roll saving throws.",
        "4. For a fight, `/gm spawn` makes foes and `/scene start` begins. Or open a ready-made story in `/gm adventure`.",
      ],
      rows: buttonRows(
        RULES_NAMES.map((rules) => main(runButton(`Start ${RULE_SETS[rules].title}`, "game start", "rules", rules))),
      ),
    },
  ];
}

/** What this person can do in the channel's game, as it stands. */
function whatNow(table: SeenTable, userId: string): { line: string; controls?: Control[] } {
  const { game, id: gameId, seats, status } = table;
  const [seat, by] = [seatOf(table, userId), actorOf(table, userId)];
  const card: Control = { label: "Show the card", style: "good", press: { kind: "turn", gameId } };
  const plays = game.models.some((model) => ownerOf(game, model) === by.owner);
  if (status === "paused") return { line: "It is paused. `/game resume` carries on." };
  if (seat?.waiting) return { line: `It is waiting for you: ${owedText(table, seat)}.`, controls: [card] };
  if (by.gm && admitsGm(table) && !game.scene)
    return {
      line: "You are its GM. Players take characters with `/character sample`. `/gm check` and `/gm save` call for rolls, and `/scene start` begins a scene.",
      controls: [runButton("My panel", "gm adventure")],
    };
  if (!plays && !by.gm) {
    if (table.ledger.challenge || table.ledger.lesson)
      return { line: "You can watch. `/game status` shows how it stands." };
    const joins = game.selfRun || table.ledger.spar;
    return {
      line: joins ? "`/spar` joins in." : "To join in, take a character: `/character sample` or `/character create`.",
    };
  }
  if (game.scene?.free || (game.selfRun && !game.scene))
    return { line: "Anyone may act now, by the buttons on its card.", controls: [card] };
  if (!game.scene)
    return {
      line: admitsGm(table)
        ? "Between scenes, `/act` says what you try, and `/say` speaks in character."
        : "The battle is over. `/team standings` shows the table.",
    };
  const awaited = seats.flatMap((other) => (other.waiting ? displayNames(table)(other.seat) : []));
  return {
    line: `It is waiting for ${listed(awaited, "and", 3) || "the GM"}. Meanwhile, **Plan…** on its card can play your next turns for you.`,
    controls: [card],
  };
}

/** `table` is the game that is being played here, if there is one. */
export function helpFront(table: SeenTable | null, userId: string): Reply {
  const now = table && table.status !== "ended" ? { ...whatNow(table, userId), title: table.name } : null;
  const lines = [
    "### What would you like to do?",
    ...(now
      ? []
      : [
          "I referee **SuperSystem** and **Pulp Action**, two miniatures games that you can play here at your own pace.",
        ]),
    subtext("`/help topic:` finds any command, rule or setting."),
    ...(now
      ? []
      : [subtext("Unofficial. SuperSystem is by Scott Pyle (Four-Color Studios), and Pulp Action by Dadi&Piombo.")]),
  ];
  return {
    panels: [...(now ? [{ lines: [`### Here: ${plain(now.title)}`, now.line], colour: COLOURS.turn }] : []), { lines }],
    rows: [
      ...buttonRows(now?.controls ?? []),
      ...buttonRows(tasks().map(linkTo)),
      ...menuRows("playing", "How do I…", [...PLAYING, ...RUNNING].map(linkTo)),
      ...menuRows("rules", "The rules of…", RULES.map(linkTo)),
    ],
  };
}

export function topicPage({ title, lines, rows = [] }: Topic, related: readonly Topic[]): Reply {
  const back = buttonRows([runButton("Back", "help")]);
  return {
    panels: [{ lines: [`### ${title}`, ...lines] }],
    rows: rows.length > 0 ? [...back, ...rows] : [...menuRows("related", "See also…", related.map(linkTo)), ...back],
  };
}

/** For a server that has just added the bot. */
export const GREETING: Reply = {
  content:
    "👋 I referee **SuperSystem** and **Pulp Action**, two miniatures games that you can play here a move at a time. `/help` gets you playing in a minute.",
  rows: buttonRows([main(runButton("Get started", "help"))]),
};
