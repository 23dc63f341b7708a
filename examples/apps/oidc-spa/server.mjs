import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

const port = Number(process.env.PORT);
const home = `http://127.0.0.1:${port}/`;

/** Grants at once, as a provider does for its owner's own client. */
async function loadExistingGrant({ oidc }) {
  const grant = new oidc.provider.Grant({ clientId: "spa", accountId: oidc.session.accountId });
  grant.addOIDCScope("openid");
  await grant.save();
  return grant;
}

const provider = new Provider(`http://127.0.0.1:${port + 1}`, {
  clients: [
    {
      client_id: "spa",
      token_endpoint_auth_method: "none",
      redirect_uris: [home],
      post_logout_redirect_uris: [home],
    },
  ],
  clientBasedCORS: () => true,
  cookies: { keys: ["for-tests-only"] },
  ...(process.env.CONSENT === "0" ? { loadExistingGrant } : {}),
});

// The provider's own login page accepts anyone.
provider.use(async (context, next) => {
  console.log(context.method, context.url);
  if (context.method === "POST" && context.path.startsWith("/interaction/")) {
    const form = Object.fromEntries(new URLSearchParams(await text(context.req)));
    context.req.body = form;
    const isAlice = form.login === "alice" && form.password === process.env.APP_PASSWORD;
    if (form.prompt === "login" && !isAlice) {
      context.status = 303;
      return context.redirect(context.path);
    }
  }
  return next();
});

// Its pages would also fetch a font from the internet.
provider.use(async (context, next) => {
  await next();
  if (typeof context.body === "string") {
    context.body = context.body.replaceAll(/@import url\(.*?\);/g, "");
  }
});

provider.listen(port + 1, "127.0.0.1");

createServer((request, response) => {
  const isLibrary = request.url === "/oidc.js";
  response.setHeader("Content-Type", isLibrary ? "text/javascript" : "text/html");
  response.end(
    readFileSync(
      isLibrary ? "node_modules/oidc-client-ts/dist/browser/oidc-client-ts.min.js" : "index.html",
    ),
  );
}).listen(port, "127.0.0.1");
