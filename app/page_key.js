// Keeps the page keys, without which the server does not accept the dashboard's cookie. Unlike a
// cookie, local storage belongs to one port. `server/src/http/page_key.rs` has the reasons.
//
// This runs before the WASM has loaded, so that leaving the page at once cannot lose a new key.

const PAGE_KEYS = "pathlore:page-keys";

// Each workspace that is served on this port has a key of its own.
const MAX_PAGE_KEYS = 16;

/**
 * The keys, newest first, with commas between them. They are read each time, since another tab may
 * have signed in.
 * @returns {string}
 */
function pageKeys() {
  try {
    return localStorage.getItem(PAGE_KEYS) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} key
 * @returns {void}
 */
function keepPageKey(key) {
  const keys = new Set([key, ...pageKeys().split(",")]);
  keys.delete("");
  try {
    localStorage.setItem(PAGE_KEYS, [...keys].slice(0, MAX_PAGE_KEYS).join(","));
  } catch {
    // Without storage, the page asks the user to sign in.
  }
}

const givenPageKey = /^#page-key=([0-9a-z]{1,64})(?:&(.*))?$/.exec(location.hash);
if (givenPageKey) {
  keepPageKey(givenPageKey[1]);
  const fragment = givenPageKey[2] ? `#${givenPageKey[2]}` : "";
  history.replaceState(null, "", location.pathname + location.search + fragment);
}
