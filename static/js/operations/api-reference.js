/** Starts Swagger UI, whose requests go out as the signed-in person. */

import { csrfToken } from "../api.js";
import { find } from "../dom.js";

const box = find("#reference");

/** @type {any} */ (window).SwaggerUIBundle({
  domNode: box,
  url: box.dataset.schema,
  // Its default sends the schema's address to swagger.io.
  validatorUrl: null,
  defaultModelsExpandDepth: -1,
  syntaxHighlight: false,
  /** @param {{headers: Record<string, string>}} request */
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = csrfToken();
    return request;
  },
});
