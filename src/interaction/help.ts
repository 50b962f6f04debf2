import MiniSearch from "minisearch";
import { RULE_SETS } from "../rules/referee/registry.ts";
import { settingsIn } from "../rules/state/settings.ts";
import { fold } from "../rules/text/names.ts";
import { tasks } from "../views/pages/help.ts";
import { PLAYING, RULES, RUNNING, type Topic } from "../views/pages/help-topics.ts";
import type { Command } from "./command.ts";

function commandTopics({ name: command, actions }: Command): Topic[] {
  return Object.entries(actions).map(([subcommand, { description, options }]) => {
    const name = `/${command} ${subcommand}`.trim();
    const lines = Object.entries(options).map(
      ([key, { about, required }]) => `- \`${key}\`${required ? " (needed)" : ""} ${about}`,
    );
    return { name, title: `The command ${name}`, lines: [`${description}.`, ...lines, `Tap to use it: \`${name}\``] };
  });
}

function settingTopics(): Topic[] {
  const settings = Object.values(RULE_SETS).flatMap((rules) =>
    settingsIn(rules.settings).map((each) => ({ ...each, rules })),
  );
  return settings
    .filter((setting) => settings.find(({ name }) => name === setting.name) === setting)
    .map(({ name, about, allows, rules }) => {
      const only = settings.filter((other) => other.name === name).length === 1 ? `This is for ${rules.title}. ` : "";
      return {
        name: `setting ${name}`,
        title: `The setting ${name}`,
        lines: [`${about}.`, `${only}It takes ${allows}. The GM changes it with \`/game settings setting:${name}\`.`],
      };
    });
}

/** They say nothing of what is wanted. */
const FILLERS = new Set(
  `a an and are can do does for from get happens has have he her his how i if in is it make me mean my not of on one
  player she the their they this to use what when why with work works`.split(/\s+/),
);
const MOST_FOUND = 10;

/** Every topic, command and setting, to be found by its name or by what it says. */
export class HelpIndex {
  /** Those that are written by hand. */
  readonly topics: readonly Topic[] = [...tasks(), ...PLAYING, ...RUNNING, ...RULES];
  readonly #all: Topic[];
  readonly #index = new MiniSearch<Topic>({
    idField: "name",
    fields: ["name", "title", "words", "lines"],
    tokenize: (text) => fold(text).split(/[^\p{L}\d]+/u),
    processTerm: (term) => !FILLERS.has(term) && term.replace(/(?<=\w{3})(s|ing|ed)$/, "").replace(/(?<=\w{3})e$/, ""),
    searchOptions: {
      boostDocument: (name) => (this.topics.some((topic) => topic.name === name) ? 2 : 1),
      boost: { name: 4, title: 3, words: 6 },
      prefix: (term) => term.length > 2,
      fuzzy: (term) => term.length > 4 && 0.2,
    },
  });

  constructor(commands: readonly Command[]) {
    this.#all = [...this.topics, ...commands.flatMap(commandTopics), ...settingTopics()];
    this.#index.addAll(this.#all);
  }

  /** The best first. One with that very name is the best. */
  find(typed: string): Topic[] {
    const words = fold(typed);
    const names = [words, `/${words}`, `setting ${words}`, ...this.#index.search(words).map(({ id }) => id)];
    return [...new Set(names)]
      .flatMap((name) => this.#all.find((topic) => topic.name === name) ?? [])
      .slice(0, MOST_FOUND);
  }
}
