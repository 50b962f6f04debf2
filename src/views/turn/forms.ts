import { LabelBuilder, ModalBuilder, TextInputBuilder } from "@discordjs/builders";
import { TextInputStyle } from "discord-api-types/v10";
import { distanceText } from "../../rules/battlefield/distances.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import type { Model } from "../../rules/state/game.ts";
import { ordersOf } from "../../rules/state/lookup.ts";
import { alliesOf, byRange, contactsOf, foesOf, foesTouching } from "../../rules/state/pieces.ts";
import type { Seen } from "../../rules/state/secrets.ts";
import { fits, LIMITS, rawLimit, startOf } from "../../rules/text/limits.ts";
import { namesOf, oneLine } from "../../rules/text/names.ts";
import { Refusal } from "../../rules/text/refusal.ts";
import { buttonRows } from "../message/controls.ts";
import { clipped, codeBlock, emojiByName, plain } from "../message/markdown.ts";
import { type FormKind, type Press, writePress } from "../message/presses.ts";
import type { Reply } from "../message/reply.ts";
import { COLOURS } from "../message/reply.ts";

/** What a form holds, by the ids of its fields. Choices are names with commas between, and a checkbox is yes or no. */
export type Entries = Readonly<Record<string, string>>;

const MOST_CHOICES = 25;
export const LONGEST_FIELD = 4000;

/** So many of a list of targets may be friends, for a model that can help one. */
const MOST_FRIENDS = 10;

export interface Field {
  id: string;
  label: string;
  hint: string;
  /** Stays above a box once its hint has been typed over. */
  about?: string;
  required?: boolean;
  value?: string | undefined;
  /** A box of several lines, holding up to this many characters. */
  long?: number;
  /** Makes it a select, of one choice unless it takes `several`. */
  choices?: readonly string[];
  several?: boolean;
  checkbox?: boolean;
}

function labelled({
  id,
  label,
  hint,
  about,
  required = false,
  value = "",
  long,
  choices,
  several,
  checkbox,
}: Field): LabelBuilder {
  const builder = new LabelBuilder().setLabel(label);
  if (about) builder.setDescription(about);
  if (checkbox)
    return builder.setDescription(hint).setCheckboxComponent((box) => box.setCustomId(id).setDefault(value === "yes"));
  if (choices) {
    const chosen = several ? value.split(",") : [value];
    const options = choices.slice(0, MOST_CHOICES).map((name) => ({
      label: clipped(emojiByName(name), 100),
      value: startOf(name, 100),
      default: chosen.includes(startOf(name, 100)),
    }));
    return builder.setStringSelectMenuComponent((select) =>
      select
        .setCustomId(id)
        .setPlaceholder(hint)
        .setRequired(required)
        .setMinValues(Number(required))
        .setMaxValues(several ? options.length : 1)
        .addOptions(options),
    );
  }
  const limit = Math.min(LONGEST_FIELD, rawLimit(long ?? LIMITS.phrase));
  const input = new TextInputBuilder()
    .setCustomId(id)
    .setStyle(long ? TextInputStyle.Paragraph : TextInputStyle.Short)
    .setMaxLength(limit)
    .setRequired(required)
    .setPlaceholder(clipped(hint, 100));
  return builder.setTextInputComponent(value ? input.setValue(startOf(value, limit)) : input);
}

export function formOf(press: Press, title: string, fields: readonly Field[]): ModalBuilder {
  return new ModalBuilder()
    .setCustomId(writePress(press))
    .setTitle(clipped(emojiByName(title), 45))
    .addLabelComponents(fields.filter(({ choices }) => choices?.length !== 0).map(labelled));
}

export function sheetForm(
  game: Seen,
  press: Extract<Press, { kind: "sheet" }>,
  name: string,
  stats: string,
): ModalBuilder {
  const { readyPowers = [], samples, example } = rulesOf(game).sheets;
  const choices = readyPowers.filter((power) => !stats.includes(power));
  return formOf(press, press.model === null ? "A new character" : `Edit ${name}`, [
    { id: "name", label: "Name", hint: samples[0]?.name ?? "A name", required: true, value: name },
    {
      id: "stats",
      label: "Stats",
      hint: "Write them as in the example",
      about: `Such as: ${example}`,
      value: stats,
      long: LIMITS.stats,
    },
    { id: "powers", label: "Add powers", hint: "Pick any, or write your own in Stats", choices, several: true },
  ]);
}

export function speechForm(press: Extract<Press, { kind: "say" }>, { text, character }: Entries): ModalBuilder {
  return formOf(press, press.userId ? `Whisper to ${press.userName || "them"}` : "Speak, or narrate", [
    { id: "text", label: "Words", hint: "Up to 4,000 characters", required: true, value: text, long: LIMITS.say },
    { id: "character", label: "Who speaks", hint: "By default your character; a GM narrates", value: character },
  ]);
}

export type FormPress = Extract<Press, { form: FormKind }>;

function moveFields(game: Seen, model: Model, { form, expected }: FormPress): Field[] {
  const rules = rulesOf(game);
  const nearest = (models: readonly Model[]): string[] => namesOf(byRange(game, rules.scale, model, models));
  const foes = nearest(foesOf(game, model));
  const others = [...foes, ...nearest(alliesOf(game, model))];
  const touching = namesOf(contactsOf(game, model));
  const distance = distanceText(rules.scale, 6);
  const usual = ordersOf(game, model).luck === "always" ? "yes" : "no";
  const luck =
    model.luck > 0
      ? [
          {
            id: "luck",
            label: "Add Luck",
            hint: `Luck ${model.luck} drops by 1 on a failure`,
            checkbox: true,
            value: usual,
          },
        ]
      : [];
  switch (form) {
    case "move":
      return game.field
        ? [{ id: "to", label: "To", hint: "A cell (M12), a character to close with, or 4 north", required: true }]
        : [
            { id: "to", label: "How far", hint: distance, required: true },
            { id: "reach", label: "Whom it reaches", hint: "Nobody", choices: others, several: true },
            {
              id: "leave",
              label: "Whom it leaves",
              hint: "Everyone it touches",
              choices: touching.length > 0 ? ["none", ...touching] : [],
              several: true,
            },
          ];
    case "attack": {
      const aided = rules.options(game, model, { kinds: ["aid"], targets: [] }).length > 0;
      const friends = aided ? [...nearest(alliesOf(game, model)).slice(0, MOST_FRIENDS), model.name] : [];
      const closes = !aided && !rules.footing(game, model).shoots && foesTouching(game, model).length === 0;
      const approach = {
        id: "approach",
        label: "Close in first",
        hint: "Move into contact, and then attack",
        checkbox: true,
        value: closes ? "yes" : "no",
      };
      const choices = [...foes.slice(0, MOST_CHOICES - friends.length), ...friends];
      return [
        { id: "target", label: "Target", hint: "Nearest first", required: true, choices, value: foes[0] },
        ...(game.field
          ? []
          : [
              {
                id: "range",
                label: "Range",
                hint: `${distance}, contact, or ${distance} in cover; empty for ${game.tabletop ? "an ordinary one" : "the last one stated"}`,
              },
            ]),
        { id: "with", label: "With", hint: "Whatever suits best", choices: rules.weaponsOf(game, model) },
        // A reaction is one action.
        ...(expected.question === undefined && !game.tabletop ? [approach] : []),
        ...luck,
      ];
    }
    case "act":
      return [
        { id: "doing", label: "Doing", hint: "search the tomb", required: true },
        { id: "skill", label: "Skill", hint: "What it takes", required: true, choices: rules.skillsOf(model) },
        { id: "target", label: "Target", hint: "Another character, if it is done to one", choices: others },
        ...luck,
      ];
  }
}

/** For the moves that a button cannot spell out. `entries` are those of an earlier try. */
export function moveForm(game: Seen, press: FormPress, model: Model, entries?: Entries): ModalBuilder {
  const verb = { move: "moves", attack: "attacks", act: "acts" }[press.form];
  const fields = moveFields(game, model, press).map((field) =>
    entries ? { ...field, value: entries[field.id] } : field,
  );
  return formOf({ ...press, kind: "form", model: model.id }, `${model.name} ${verb}`, fields);
}

/** A refused form is shown back, and Try again reads it from there. So nothing typed is lost, even to a restart. */
export function refusedForm(error: unknown, blocks: readonly string[], press: Press): Reply {
  if (!(error instanceof Refusal)) throw error;
  return {
    content: plain(error.message),
    panels: [{ lines: blocks.map(codeBlock), runsOn: true, colour: COLOURS.quiet }],
    rows: buttonRows([{ label: "Try again", style: "main", press }]),
  };
}

/** The `blocks` of a refused form, from the text of its message. */
export function blocksShown(shown: string): string[] {
  return [...shown.matchAll(/```\n(.*?)\n```/gs)].map(([, text = ""]) => text.replaceAll("`\u200b", "`"));
}

/** A form's entries as `blocks`: the short ones together, and each that has lines of its own apart. */
export function entryBlocks(entries: Entries): string[] {
  const given = Object.entries(entries).filter(([, value]) => value);
  const isLong = ([, value]: [string, string]): boolean => value !== oneLine(value) || !fits(value, LIMITS.phrase);
  const short = given.filter((entry) => !isLong(entry)).map(([id, value]) => `${id}: ${value}`);
  return [short.join("\n"), ...given.filter(isLong).map(([id, value]) => `${id}:\n${value}`)].filter(Boolean);
}

/** The entries of a refused form, from the text of its message. */
export function entriesShown(shown: string): Entries {
  const found = blocksShown(shown).flatMap((block) => [
    ...block.matchAll(/^\w+:\n/.test(block) ? /^(\w+):\n(.*)/gs : /^(\w+): (.*)$/gm),
  ]);
  return Object.fromEntries(found.map(([, id = "", value = ""]) => [id, value]));
}
