import { LabelBuilder, ModalBuilder, TextInputBuilder } from "@discordjs/builders";
import { TextInputStyle } from "discord-api-types/v10";
import { distanceText } from "../../rules/battlefield/distances.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import type { Game, Model } from "../../rules/state/game.ts";
import { foesOf } from "../../rules/state/pieces.ts";
import { LIMITS, rawLimit, startOf } from "../../rules/text/limits.ts";
import { namesOf } from "../../rules/text/names.ts";
import { clipped, emojiByName } from "../message/markdown.ts";
import { type FormKind, type Press, writePress } from "../message/presses.ts";

interface Field {
  id: string;
  label: string;
  hint: string;
  required?: boolean;
  value?: string | undefined;
  /** A box of several lines, holding up to this many characters. */
  long?: number;
}

export function formOf(press: Press, title: string, fields: readonly Field[]): ModalBuilder {
  const labels = fields.map(({ id, label, hint, required = false, value, long }) => {
    const input = new TextInputBuilder()
      .setCustomId(id)
      .setStyle(long ? TextInputStyle.Paragraph : TextInputStyle.Short)
      .setMaxLength(rawLimit(long ?? LIMITS.phrase))
      .setRequired(required)
      .setPlaceholder(clipped(hint, 100));
    if (value) input.setValue(startOf(value, rawLimit(long ?? LIMITS.phrase)));
    return new LabelBuilder().setLabel(label).setTextInputComponent(input);
  });
  return new ModalBuilder()
    .setCustomId(writePress(press))
    .setTitle(clipped(emojiByName(title), 45))
    .addLabelComponents(labels);
}

export function sheetForm(
  game: Game,
  press: Extract<Press, { kind: "sheet" }>,
  name: string,
  stats: string,
): ModalBuilder {
  return formOf(press, press.model === null ? "A new character" : `Edit ${name}`, [
    { id: "name", label: "Name", hint: rulesOf(game).sheets.samples[0]?.name ?? "A name", required: true, value: name },
    { id: "stats", label: "Stats", hint: rulesOf(game).sheets.example, value: stats, long: LIMITS.stats },
  ]);
}

function moveFields(game: Game, model: Model, form: FormKind): Field[] {
  const rules = rulesOf(game);
  const foes = namesOf(foesOf(game, model)).join(", ") || "A character's name";
  const [foe, another] = foesOf(game, model);
  const onlyFoe = another ? undefined : foe?.name;
  const distance = distanceText(rules.scale, 6);
  const luck =
    model.luck > 0
      ? [{ id: "luck", label: "Add Luck?", hint: `yes or no; Luck ${model.luck} drops by 1 on a failure` }]
      : [];
  switch (form) {
    case "move":
      return game.field
        ? [{ id: "to", label: "To", hint: "A cell (M12), a character to close with, or 4 north", required: true }]
        : [
            { id: "to", label: "How far", hint: distance, required: true },
            { id: "reach", label: "Whom it reaches", hint: foes },
            { id: "leave", label: "Whom it leaves", hint: "Everyone it touches, unless you name them or say none" },
          ];
    case "attack":
      return [
        { id: "target", label: "Target", hint: foes, required: true, value: onlyFoe },
        ...(game.field
          ? []
          : [{ id: "range", label: "Range", hint: `${distance}, or contact; empty for the last one stated` }]),
        { id: "with", label: "With", hint: rules.weaponsOf(game, model).join(", ") },
        ...luck,
      ];
    case "act":
      return [
        { id: "doing", label: "Doing", hint: "search the tomb", required: true },
        { id: "skill", label: "Skill", hint: rules.skillsOf(model).join(", "), required: true },
        { id: "target", label: "Target", hint: "Another character, if it is done to one" },
        ...luck,
      ];
  }
}

/** For the moves that a button cannot spell out. */
export function moveForm(game: Game, press: Extract<Press, { kind: "form" }>, model: Model): ModalBuilder {
  const verb = { move: "moves", attack: "attacks", act: "acts" }[press.form];
  return formOf(press, `${model.name} ${verb}`, moveFields(game, model, press.form));
}
