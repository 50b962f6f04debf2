import { action, type Command, command } from "../src/interaction/command.ts";

export const pass: Command = command(
  "pass",
  action({
    description: "Keep your points, and let the next model or squad act (Pulp Action)",
    run: (_, { tables, caller }) => tables.play(caller, { kind: "pass" }),
  }),
);
