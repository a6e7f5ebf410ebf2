// A real OpenID Connect provider on loopback. Its first argument is the address to send browsers back to. It prints its
// own address, and lets in whatever name is typed: `NAME@DOMAIN`, with `unverified` in it for an unverified address.
import { generateKeyPairSync } from "node:crypto";
import { createServer } from "node:http";
import Provider from "oidc-provider";

const server = createServer();
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
// Another site than Pathlore's 127.0.0.1, so that the browser treats cookies as it would in earnest.
const issuer = `http://localhost:${server.address().port}`;

const key = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" });
const provider = new Provider(issuer, {
  clients: [{ client_id: "pathlore", client_secret: "client-secret", redirect_uris: [process.argv[2]] }],
  jwks: { keys: [key] },
  cookies: { keys: ["cookie-key"] },
  pkce: { required: () => true },
  claims: { email: ["email", "email_verified"], profile: ["name"] },
  features: { devInteractions: { enabled: false } },
  findAccount: (_, sub) => ({
    accountId: sub,
    claims: () => ({ sub, name: sub.split("@")[0], email: sub, email_verified: !sub.includes("unverified") }),
  }),
});

async function interact(request, response) {
  const accountId = new URL(request.url, issuer).searchParams.get("login");
  if (!accountId) {
    response.setHeader("Content-Type", "text/html");
    return response.end('<form><input name="login"><button>Let me in</button></form>');
  }
  const grant = new provider.Grant({ accountId, clientId: "pathlore" });
  grant.addOIDCScope("openid profile email");
  await provider.interactionFinished(request, response, { login: { accountId }, consent: { grantId: await grant.save() } });
}

const protocol = provider.callback();
server.on("request", (request, response) => (request.url.startsWith("/interaction/") ? interact : protocol)(request, response));
console.log(issuer);
process.stdin.on("end", () => process.exit()).resume();
