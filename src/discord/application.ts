import { ApplicationIntegrationType, type REST, Routes } from "discord.js";
import { z } from "zod";

const applicationSchema = z.object({
  id: z.string(),
  name: z.string(),
  interactions_endpoint_url: z.string().nullish(),
  bot_require_code_grant: z.boolean().optional(),
  integration_types_config: z.record(z.string(), z.unknown()).nullish(),
});
export type Application = z.infer<typeof applicationSchema>;

export async function fetchApplication(rest: REST): Promise<Application> {
  return applicationSchema.parse(await rest.get(Routes.currentApplication()));
}

/** The commands are for a bot that is installed in a server. */
export function installFault({ integration_types_config: contexts }: Application): string | null {
  if (!contexts || ApplicationIntegrationType.GuildInstall in contexts) return null;
  return "it cannot be added to a server. Turn on Guild Install on the Installation page.";
}

/** The settings in the Developer Portal that keep the bot from working, each with its mend. */
export function faultsOf(application: Application): string[] {
  return [
    application.interactions_endpoint_url &&
      "commands go to its Interactions Endpoint URL. Clear that in General Information.",
    application.bot_require_code_grant &&
      "the invite cannot work. Turn off Requires OAuth2 Code Grant on the Bot page.",
    installFault(application),
  ].flatMap((fault) => fault || []);
}
