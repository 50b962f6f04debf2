import { seatsFor } from "../../records/seats.ts";
import type { SeenTable } from "../../records/table.ts";
import { oppositionIn } from "../../rules/play/actions.ts";
import { whoOwes } from "../../rules/play/waiting.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import { chanceOf } from "../../rules/simulation/forecast.ts";
import type { Model } from "../../rules/state/game.ts";
import { findModel, groupName, modelById, modelsById, ordersOf, teamOf } from "../../rules/state/lookup.ts";
import { sideOf } from "../../rules/state/pieces.ts";
import { CONTEST, type Hardness, OTHER_SKILL, type Question, type QuestionOf } from "../../rules/state/questions.ts";
import type { Seen } from "../../rules/state/secrets.ts";
import { namesOf } from "../../rules/text/names.ts";
import { listed } from "../../rules/text/refusal.ts";
import { choicesFor } from "../../rules/waits/awaited.ts";
import { roughPercent } from "../games/odds.ts";
import { buttonRows, type Control, menuRows } from "../message/controls.ts";
import { bold, capitalised, clipped, counted, displayNames, plain, subtext } from "../message/markdown.ts";
import type { Passage } from "../message/paging.ts";
import type { Row } from "../message/reply.ts";
import { nameList } from "../message/telling.ts";
import { formButton, moveButton } from "./buttons.ts";
import { secretGoalLines } from "./secrets.ts";

/** So many fit in a row. */
const BUTTONS = 5;

export function hardnessText(hardness: Hardness | string): string {
  return /^\d+$/.test(String(hardness)) ? `TN ${hardness}` : capitalised(String(hardness));
}

/** The question itself, without whom it is for. */
function questionText(game: Seen, question: Question): string {
  const model = findModel(game, question.model);
  const name = bold(model.name);
  const why = "reason" in question && question.reason ? ` (${plain(question.reason)})` : "";
  switch (question.kind) {
    case "difficulty": {
      const target = question.target === null ? undefined : modelById(game, question.target);
      const how = `${plain(question.skill)}${question.luck && model.luck > 0 ? " and Luck" : ""}${target ? `, on ${plain(target.name)}` : ""}`;
      return `how hard is it for ${name} to “${plain(question.doing)}” with ${how}?${question.vs ? ` They ask for a contest against ${plain(question.vs)}.` : ""}`;
    }
    case "check":
      return `${name} must roll ${plain(question.skill)}, ${hardnessText(question.hardness)}${why}.`;
    case "save": {
      const terms = [question.skill && plain(question.skill), question.hardness && hardnessText(question.hardness)];
      const roll = terms.filter(Boolean).join(", ");
      const stake = question.damage === null ? "" : ` Failing costs ${question.damage} Vitality.`;
      return `${name} owes a saving throw${why}${roll && `: ${roll}`}.${stake}`;
    }
    case "damage":
      return `how much damage does ${name} take${why}? ♥ ${model.vitality}/${model.maxVitality}${question.luckRoll === "lucky" ? ". Luck takes 1 off what you name." : ""}`;
    case "react":
      return `${question.to.length > 0 ? `${plain(question.about)}. Does` : "does"} ${name} react, ${model.points > 0 ? "for 1 point" : "for free"}?`;
    case "first":
      return `${name} has the initiative. Which side goes first?`;
    case "draw":
      return `will ${bold(teamOf(game, model).name)} take a draw? It needs everyone's yes.`;
    case "end":
      return `no foe of ${bold(game.scene?.sides[sideOf(game, model)] ?? "")} is left in sight. End the scene, or play on?`;
    case "budget":
      return `${bold(teamOf(game, model).name)} is ${counted(question.spent - question.budget, "point")} over budget, at ${question.spent} of ${question.budget}. May ${nameList(namesOf(modelsById(game, question.models)))} stay?`;
    case "join":
      return `may ${nameList(namesOf(modelsById(game, question.models)))} join the scene?`;
  }
}

/** Advice that holds for every question of a kind, so it is given under the last of them alone. */
function hintFor(game: Seen, question: Question, choices: readonly string[], compact: boolean): string[] {
  if (compact && game.questions.findLast(({ kind }) => kind === question.kind)?.id !== question.id) return [];
  if (question.kind === "check" && choices.includes("luck")) return [subtext("Failing with Luck costs 1 Luck.")];
  if (question.kind === "end") return secretGoalLines(game);
  // Alone, it has a button for every choice and one that answers for good.
  if (question.kind !== "react" || !compact) return [];
  return [subtext("`/react` has more choices. `/orders` can answer for you.")];
}

/** The damage that puts its model out, counting what Luck takes off. */
function fatal(game: Seen, question: QuestionOf<"damage">): number {
  return findModel(game, question.model).vitality + Number(question.luckRoll === "lucky");
}

/** The amounts worth a button: none past the fatal one, and few enough for one row. `/gm damage` deals any other. */
function damageChoices(game: Seen, question: QuestionOf<"damage">, choices: readonly string[]): string[] {
  const most = fatal(game, question);
  const kept = choices.filter((choice) =>
    choice === "out" ? !choices.includes(String(most)) : !(Number(choice) > most),
  );
  return kept.length > BUTTONS ? kept.filter((choice) => choice !== "3") : kept;
}

const LABELS: Partial<Record<`${Question["kind"]} ${string}`, [label: string, style?: Control["style"]]>> = {
  "difficulty refuse": ["Refuse", "risky"],
  "difficulty automatic": ["Automatic", "good"],
  "check roll": ["Roll", "main"],
  "check luck": ["Roll with Luck", "good"],
  "save roll": ["Roll the save", "main"],
  "damage 0": ["No harm"],
  "damage out": ["Out", "risky"],
  "damage luck": ["Luck roll", "good"],
  "react fire": ["Fire", "main"],
  "react fire-luck": ["Fire with Luck", "good"],
  "react cover": ["Take cover"],
  "react away": ["Back away"],
  "react decline": ["Decline"],
  "join yes": ["Let them in", "good"],
  "join no": ["Not now"],
  "budget yes": ["Award the points", "good"],
  "budget no": ["Send them back"],
  "end end": ["End scene", "good"],
  "end free": ["Free play"],
  "end play": ["Play on"],
  "draw draw": ["Take a draw", "good"],
  "draw fight": ["Fight on"],
};

function labelFor(game: Seen, question: Question, choice: string): [label: string, style?: Control["style"]] {
  const { kind } = question;
  if (kind === "damage" && Number(choice) === fatal(game, question)) return [`${choice} damage (out)`, "risky"];
  const known = LABELS[`${kind} ${choice}`];
  if (known) return known;
  if (kind === "first") return [`${game.scene?.sides[Number(choice)]} first`, "main"];
  return [kind === "damage" ? `${choice} damage` : hardnessText(choice), "main"];
}

/** What follows a ruling's label: its chance, as far as the reader may know it. */
function chanceText(game: Seen, question: Question, choice: string): string {
  if (question.kind !== "difficulty") return "";
  const against = oppositionIn({ game, rules: rulesOf(game) }, question, choice);
  const chance = against === null ? null : chanceOf(game, question, against);
  return chance === null ? "" : ` · ${roughPercent(chance)}`;
}

/** Short enough for a button, and still ending in the number that tells one of a crowd from the next. */
function shortName(model: Model): string {
  const group = groupName(model) ?? model.name;
  return clipped(group, 18) + model.name.slice(group.length);
}

export function questionLine(table: SeenTable, question: Question): string {
  const asked = seatsFor(table, whoOwes(table.game, question)).map(({ seat }) => displayNames(table)(seat));
  return `❓ ${listed(asked, "or", 3) || "The GM"}: ${questionText(table.game, question)}`;
}

/** A phone has room for about three buttons across, and wraps a longer row on to a line of its own. */
function inThrees(controls: readonly Control[]): Row[] {
  return controls.length === 0 ? [] : [...buttonRows(controls.slice(0, 3)), ...inThrees(controls.slice(3))];
}

/** A question with its buttons. Among others it is `compact`: its buttons carry its model's name, and take fewer rows. */
export function questionPassage(table: SeenTable, question: Question, compact: boolean): Required<Passage> {
  const { game } = table;
  const expected = { gameId: table.id, question: question.id };
  const model = findModel(game, question.model);
  const name = shortName(model);
  const control = (choice: string, label: string, style?: Control["style"]): Control => ({
    label: label + chanceText(game, question, choice),
    style: style ?? "plain",
    press: { kind: "do", expected, shortcut: { kind: "answer", question: question.id, choice } },
  });
  const possible = choicesFor(game, question);
  const choices = question.kind === "damage" ? damageChoices(game, question, possible) : possible;
  const skills = choices
    .filter((choice) => choice.startsWith(OTHER_SKILL))
    .map((choice) => control(choice, `Use ${choice.slice(OTHER_SKILL.length)}`));
  // The likeliest contest has a button, and the rest a menu.
  const [contest, ...contests] = choices
    .filter((choice) => choice.startsWith(CONTEST))
    .map((choice) => control(choice, `Contest: ${choice.slice(CONTEST.length)}`, "main"));
  const answers = [
    ...choices
      .filter((choice) => !choice.startsWith(OTHER_SKILL) && !choice.startsWith(CONTEST))
      .map((choice) => control(choice, ...labelFor(game, question, choice))),
    ...(contest ? [contest] : []),
  ];
  const forms = [
    moveButton(game, model, expected),
    formButton("Attack…", "attack", model, expected),
    formButton("Act…", "act", model, expected),
  ];

  const always: Control[] =
    question.kind === "react" && question.attackers.length > 0 && ordersOf(game, model).react !== "fire"
      ? [
          {
            label: "Always fire back",
            style: "good",
            press: {
              kind: "plan",
              gameId: table.id,
              scenes: table.ledger.scenes,
              model: model.id,
              order: { kind: "fire-back", inPanel: false },
            },
          },
        ]
      : [];
  const lines = [questionLine(table, question), ...hintFor(game, question, choices, compact)];
  const key = `q${question.id}`;
  if (!compact) {
    const rows =
      question.kind === "react"
        ? inThrees([...answers, ...always, ...forms])
        : [
            ...buttonRows(answers).slice(0, 3),
            ...menuRows(key, "Change the skill…", skills),
            ...menuRows(`${key}v`, "Another contest…", contests),
          ];
    return { lines, rows };
  }
  if (answers.length > BUTTONS)
    return { lines, rows: menuRows(key, `Rule on ${name}…`, [...answers, ...skills, ...contests]) };
  const row = [
    ...answers.filter(({ label }) => always.length === 0 || answers.length < BUTTONS || label !== "Back away"),
    ...always,
    ...(question.kind === "react" ? forms.slice(-1) : []),
  ].slice(0, BUTTONS);
  return { lines, rows: buttonRows(row.map((button) => ({ ...button, label: `${name}: ${button.label}` }))) };
}
