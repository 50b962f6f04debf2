import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { packageFile } from "../../package-files.ts";
import type { Scenario } from "../../rules/adventures/scenario.ts";
import { scenarioSchema } from "../../rules/adventures/scenario.ts";
import { candidates, fold, namesOf } from "../../rules/text/names.ts";
import { listed, quoted, refuse } from "../../rules/text/refusal.ts";

let scenarios: Scenario[] | undefined;

/** The scenarios that ship with the bot: every JSON file in `scenarios`. */
export function readyScenarios(): Scenario[] {
  scenarios ??= readdirSync(packageFile("scenarios"))
    .filter((file) => file.endsWith(".json"))
    .map((file) =>
      scenarioSchema.parse({
        ...JSON.parse(readFileSync(packageFile("scenarios", file), "utf8")),
        id: basename(file, ".json"),
      }),
    );
  return scenarios;
}

/** By the name of its file, or by its title. None is asked for by typing nothing, or `none`. */
export function readScenario(typed: string | null | undefined): Scenario | undefined {
  if (!typed || fold(typed) === "none") return undefined;
  const byFile = readyScenarios().map((scenario) => ({ name: scenario.id, scenario }));
  const byTitle = readyScenarios().map((scenario) => ({ name: scenario.name, scenario }));
  const [only, other] = [byFile, byTitle].map((all) => candidates(all, typed)).find(({ length }) => length > 0) ?? [];
  if (only && !other) return only.scenario;
  return refuse(`There is no scenario called ${quoted(typed)}. Choose ${listed(namesOf(byFile), "or")}.`);
}
