/** Sends one of the outbox's entries. */

import { request } from "../api.js";

/** @import {Entry} from "./outbox.js" */

const SAVE_MS = 30000;
/** Browsers let 64 KiB of requests outlive their page. */
const KEEPALIVE_CHARACTERS = 20000;

/** @param {Pick<Entry, "method" | "url" | "body">} entry */
export function send({ method, url, body }) {
  const keepalive = JSON.stringify(body).length < KEEPALIVE_CHARACTERS;
  return request(method, url, body, { keepalive, signal: AbortSignal.timeout(SAVE_MS) });
}
