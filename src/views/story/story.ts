import type { TableEvent } from "../../records/journal.ts";
import type { SeenTable } from "../../records/table.ts";
import type { EventOf, Topic } from "../../rules/state/events.ts";
import { listed } from "../../rules/text/refusal.ts";
import * as pulp from "../games/pulp/story.ts";
import * as superSystem from "../games/supersystem/story.ts";
import { sideMark } from "../map/sides.ts";
import type { Control } from "../message/controls.ts";
import { advice, bold, capitalised, counted, type Naming, plain, subtext } from "../message/markdown.ts";
import { COLOURS, type Panel } from "../message/reply.ts";
import { nameList, oneLiner, type Telling, vitalityBar } from "../message/telling.ts";
import { tellRoll } from "./rolls.ts";
import { tellAdventureEnd, tellSceneEnd } from "./scene-end.ts";
import { briefSpeech, quotedSpeech, speech } from "./speech.ts";
import { tellAutomatic, tellSeat, tellSecret, tellStart, tellStatus, tellUndo } from "./table-story.ts";

const ICONS: Record<Topic, string> = {
  roster: "📋 ",
  table: "⚙️ ",
  gm: "🎬 ",
  map: "🗺️ ",
  turn: "",
  routine: "",
  waiting: "⏳ ",
  setback: "✖️ ",
};

function sentence(topic: Topic, text: string): Telling {
  return oneLiner(ICONS[topic] + advice(text));
}

function tellSheet({ change, names, team, stats, bill, readings = [] }: EventOf<"sheet">): Telling {
  const who =
    names.length > 2 ? `${bold(names[0] ?? "")} to ${bold(names.at(-1) ?? "")}` : names.map(bold).join(" and ");
  const title =
    change === "created"
      ? `📋 ${who} ${names.length > 1 ? "join" : "joins"} ${plain(team)}.`
      : `📋 ${who} ${names.length > 1 ? "have" : "has"} a new sheet.`;
  const cost = bill ? plain(bill).split("\n").map(subtext) : [];
  return {
    lines: [
      title,
      ...plain(stats).split("\n").filter(Boolean),
      ...readings.map((line) => subtext(plain(line))),
      ...cost,
    ],
    brief: title,
    opens: true,
  };
}

function tellSceneStart({ name, field, sides, tabletop }: EventOf<"scene-started">): Telling {
  const where = field === null && !tabletop ? [subtext("There is no map: say how far things are.")] : [];
  return {
    lines: [
      `### 🎬 ${plain(name)}`,
      ...sides.map((side, index) => `${sideMark(index)} ${bold(side.name)}: ${nameList(side.models)}`),
      ...where,
    ],
    brief: `🎬 ${bold(name)} begins.`,
  };
}

function tellMove({ name, from, to, distance, reaches, leaves, ...move }: EventOf<"moved">): Telling {
  const cost = move.pushed ? "pushed" : move.cost;
  const way = from && to ? `${from} → ${to}, ${distance}` : distance;
  const contact = [
    leaves.length > 0 && `leaving ${nameList(leaves)}`,
    reaches.length > 0 && `reaching ${nameList(reaches)}`,
  ].filter(Boolean);
  const goes = move.drives ? `drives ${bold(move.drives)}` : "moves";
  return oneLiner(
    `👣 ${bold(name)} ${goes} ${way}${cost ? ` (${cost})` : ""}${contact.map((part) => `, ${part}`).join("")}.`,
  );
}

function tellVitality({ name, change, vitality, max }: EventOf<"vitality">): Telling {
  const what =
    change < 0
      ? `loses ${-change} Vitality${vitality === 0 ? " and is out" : ""}`
      : change > 0
        ? `regains ${change} Vitality`
        : "is unchanged";
  const line = `${vitality === 0 ? "💀" : change < 0 ? "💥" : "💚"} **${plain(name)} ${what}**`;
  return {
    lines: [`${line} ${vitalityBar(vitality, max)}`],
    brief: `${line} (${vitality}/${max}).`,
    ...(change < 0 && { tone: "bad" }),
  };
}

function tellSpeech({ name, text }: EventOf<"said">): Telling {
  const speaker = `💬 ${bold(name)}:`;
  const lines = /[\n\r\u2028\u2029]/.test(text) ? [speaker, ...quotedSpeech(text)] : [`${speaker} ${speech(text)}`];
  return { lines, brief: `${speaker} ${briefSpeech(text)}` };
}

function tellLearned({ title, text, handout, picture, to }: EventOf<"learned">, who: Naming): Telling {
  const words = text ? quotedSpeech(text) : [];
  if (!handout) return { lines: [...words, subtext("Kept in `/notes show`.")], brief: `> ${briefSpeech(text)}` };
  const given = `📝 A handout${to ? ` for ${who(to)}` : ""}: ${bold(title)}`;
  const kept = subtext(`Kept in \`/notes show\`${picture ? ", with its picture" : ""}.`);
  return { lines: [given, ...words, kept], brief: `${given}.` };
}

function tellTimeUp({ sides }: EventOf<"time-up">): Telling {
  const scored = sides.flatMap(({ name, points }) => (points > 0 ? `${name} ${points}` : []));
  const kept = sides.map(({ name, share }) => `${name} ${Math.round(100 * share)}%`);
  const points = scored.length > 0 ? ` Points: ${listed(scored)}.` : "";
  return sentence("gm", `That was the last round.${points} Vitality left: ${listed(kept)}.`);
}

type Events = { [Kind in TableEvent["kind"]]: Extract<TableEvent, { kind: Kind }> };

const TELLINGS: { [Kind in keyof Events]: (event: Events[Kind], who: Naming) => Telling } = {
  noted: ({ topic, text }) => sentence(topic, text),
  awaited: ({ text }) => sentence("waiting", text),
  "stepped-up": ({ name }) => sentence("turn", `${name} steps up.`),
  "turn-ended": ({ names }) =>
    sentence("turn", names.length > 1 ? `${listed(names, "and", 4)} are done.` : `${names[0]}'s turn ends.`),
  "fell-short": (event) => sentence("setback", `${event.name}'s ${event.with} falls short of ${event.target}.`),
  "use-spent": (event) =>
    sentence(
      "turn",
      `${event.name}'s ${event.with} has ${event.left > 0 ? counted(event.left, "use") : "no uses"} left.`,
    ),
  noticed: ({ name }) => sentence("map", `${name} notices something.`),
  "got-away": ({ names, by }) =>
    sentence("map", `${listed(names)} ${names.length > 1 ? "get" : "gets"} away by ${by}.`),
  "goal-met": ({ side, words }) => sentence("gm", `Goal met by ${side}: ${words}.`),
  "time-up": tellTimeUp,
  "may-join": ({ name }) => sentence("waiting", `A scene is under way: /scene join brings ${name} into it.`),
  renamed: ({ was, name }) => sentence("roster", `${was} is now called ${name}.`),
  setting: ({ name, value, about }) => sentence("table", `${name} is now ${value}. (${about}.)`),
  rolled: tellRoll,
  said: tellSpeech,
  narrated: ({ text }) => ({ lines: quotedSpeech(text), brief: `> ${briefSpeech(text)}` }),
  learned: tellLearned,
  sheet: tellSheet,
  "scene-started": tellSceneStart,
  "scene-ended": tellSceneEnd,
  "adventure-ended": tellAdventureEnd,
  fired: ({ when }) => sentence("gm", `An event fires: ${when}.`),
  planned: ({ names, plan }) => sentence("gm", `The plan for ${listed(names, "and", 4)} is now: ${plan}.`),
  turns: ({ on }) => ({
    ...oneLiner(on ? "⚔️ **The fight begins.**" : "🕊️ **The fight is over**, and there are no more turns."),
    opens: true,
  }),
  round: (event) => ({ ...oneLiner(`🔔 ${bold(event.title)}`), opens: true }),
  moved: tellMove,
  vitality: tellVitality,
  "on-behalf": (event) => ({ lines: [subtext(`The GM acts for ${plain(event.name)}.`)], brief: null }),
  initiative: superSystem.tellInitiative,
  attack: superSystem.tellAttack,
  escape: superSystem.tellEscape,
  "goal-contest": superSystem.tellContest,
  aid: superSystem.tellAid,
  healing: superSystem.tellHealing,
  regeneration: superSystem.tellRegeneration,
  "goal-check": superSystem.tellGoalCheck,
  "action-points": pulp.tellActionPoints,
  "roll-off": pulp.tellRollOff,
  action: pulp.tellAction,
  "skill-contest": pulp.tellContest,
  shot: pulp.tellShot,
  explosion: pulp.tellExplosion,
  "saving-throw": pulp.tellSavingThrow,
  "luck-roll": pulp.tellLuckRoll,
  "luck-lost": pulp.tellLuckLost,
  reaction: pulp.tellReaction,
  "game-started": tellStart,
  status: tellStatus,
  seat: tellSeat,
  whispered: ({ from, to }, who) => oneLiner(`🤫 ${capitalised(who(from))} whispers to ${who(to)}.`),
  "secret-committed": tellSecret,
  "secret-retired": tellSecret,
  automatic: tellAutomatic,
  undo: tellUndo,
  board: () => ({ lines: [], brief: null }),
};

export function tell<Kind extends keyof Events>(event: Events[Kind] & { kind: Kind }, who: Naming): Telling {
  return TELLINGS[event.kind](event, who);
}

/** These lead into the next event, which is not set apart from them. */
const LEAD_INS = new Set<TableEvent["kind"] | undefined>([undefined, "on-behalf", "reaction", "automatic"]);

/** What happened, with all its working. */
export function storyPanel(events: readonly TableEvent[], who: Naming): Panel {
  const said = events.find((event) => event.kind === "said");
  if (said) {
    const others = events.filter((event) => event !== said).flatMap((event) => tell(event, who).lines);
    return {
      speaker: said,
      runsOn: true,
      lines: [...quotedSpeech(said.text), ...others],
      brief: [`> ${briefSpeech(said.text)}`, ...others],
    };
  }
  const lines: string[] = [];
  const brief: string[] = [];
  const tones = new Set<"good" | "bad">();
  for (const [index, event] of events.entries()) {
    const telling = tell(event, who);
    if (telling.opens && !LEAD_INS.has(events[index - 1]?.kind)) lines.push("");
    lines.push(...telling.lines);
    if (telling.brief !== null) brief.push(telling.brief);
    if (telling.tone) tones.add(telling.tone);
  }
  const [tone] = tones;
  const runsOn = events.some(({ kind }) => kind === "narrated");
  return { lines, brief, runsOn, colour: tone && tones.size === 1 ? COLOURS[tone] : COLOURS.story };
}

/** For the message that ends a battle on a map. `entry` holds these events in the journal. */
export function replayButton({ id, game }: SeenTable, events: readonly TableEvent[], entry: number | null): Control[] {
  const fought = events.some((event) => event.kind === "scene-ended" && event.records.length > 0);
  // A scene that ends as it begins has no board to draw.
  const unplayed = events.some(({ kind }) => kind === "scene-started") && !events.some(({ kind }) => kind === "board");
  return fought && !unplayed && game.field && entry !== null
    ? [{ label: "Replay", press: { kind: "replay", gameId: id, entry } }]
    : [];
}
