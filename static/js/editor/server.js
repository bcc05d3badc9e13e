/** The routes that the page names in its data attributes, and requests to them. */

import { request } from "../api.js";

/** @import {Place} from "./types.js" */

const READ_MS = 8000;

export class Server {
  /** @param {DOMStringMap} data */
  constructor(data) {
    this.data = data;
    this.person = Number(data.person);
  }

  /** @param {string} route @param {number} [id] @param {Record<string, unknown>} [query] */
  url(route, id, query) {
    const path = (this.data[`${route}Url`] ?? "").replace(/^(.*)\/0\//, (all, start) =>
      id === undefined ? all : `${start}/${id}/`,
    );
    const pairs = Object.entries(query ?? {}).map(([name, value]) => [name, String(value)]);
    return query ? `${path}?${new URLSearchParams(pairs)}` : path;
  }

  /** @param {string} route @param {number} id @param {Record<string, unknown>} [query] */
  get(route, id, query) {
    const options = { signal: AbortSignal.timeout(READ_MS) };
    return request("GET", this.url(route, id, query), undefined, options);
  }

  /** @param {string} route @param {number} id @param {unknown} [body] */
  post(route, id, body) {
    return request("POST", this.url(route, id), body, { signal: AbortSignal.timeout(READ_MS) });
  }
}

/** Where the address says to open. @returns {Place} */
export function placeInAddress() {
  const query = new URLSearchParams(location.search);
  const [message, token] = ["message", "token"].map((name) =>
    /^\d+$/.test(query.get(name) ?? "") ? Number(query.get(name)) : undefined,
  );
  return { message, token };
}
