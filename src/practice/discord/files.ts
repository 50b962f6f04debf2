import { extname } from "node:path";
import type { APIAttachment } from "discord-api-types/v10";
import { freshId } from "./ids.ts";

export interface Upload {
  readonly name: string;
  readonly bytes: Buffer;
}

export interface StoredFile extends Upload {
  readonly id: string;
  readonly description?: string;
}

export const fileSizeLimit = 10 * 2 ** 20;
const keptBytes = 64 * 2 ** 20;

const contentTypes: Record<string, string> = {
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".gif": "image/gif",
  ".webp": "image/webp",
  ".json": "application/json",
  ".csv": "text/csv",
  ".md": "text/markdown",
  ".txt": "text/plain",
};

export function contentType(name: string): string {
  return contentTypes[extname(name).toLowerCase()] ?? "application/octet-stream";
}

/** Attachments, the bot's and people's alike. Old ones expire, as their links do on Discord. */
export class Files {
  readonly #origin: string;
  readonly #byId = new Map<string, StoredFile>();
  #bytes = 0;

  constructor(origin: string) {
    this.#origin = origin;
  }

  keep(upload: Upload & Partial<StoredFile>): StoredFile {
    const file = { id: freshId(), ...upload };
    this.#byId.set(file.id, file);
    this.#bytes += file.bytes.length;
    for (const oldest of this.#byId.values()) {
      if (this.#bytes <= keptBytes) break;
      this.#byId.delete(oldest.id);
      this.#bytes -= oldest.bytes.length;
    }
    return file;
  }

  withId(id: string): StoredFile | undefined {
    return this.#byId.get(id);
  }

  wire({ id, name, bytes, description }: StoredFile): APIAttachment {
    const url = `${this.#origin}/attachments/${id}/${encodeURIComponent(name)}`;
    return {
      id,
      filename: name,
      description,
      size: bytes.length,
      content_type: contentType(name),
      url,
      proxy_url: url,
    };
  }
}
