/** One manifest for both browsers. */

import project from "../package.json" with { type: "json" };

export const ICON_SIZES = [16, 32, 48, 128];

const icons = Object.fromEntries(ICON_SIZES.map((size) => [size, `icons/${size}.png`]));

const common = {
  manifest_version: 3,
  name: "Sniff Test",
  version: project.version,
  description:
    "See whether to be wary of a news story, and why: its outlet, its labels and its writing. Runs on your device.",
  icons,
  action: { default_title: "Sniff Test", default_popup: "popup.html", default_icon: icons },
  options_ui: { page: "options.html", open_in_tab: true },
  // Not S, which opens the History menu in Firefox.
  commands: { _execute_action: { suggested_key: { default: "Alt+Shift+K" }, description: "Check this page" } },
  permissions: ["activeTab", "scripting", "storage", "unlimitedStorage", "alarms", "contextMenus"],
  optional_host_permissions: ["http://*/*", "https://*/*"],
  // Firefox's default policy would also upgrade http: addresses to https:.
  content_security_policy: {
    extension_pages: "script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; base-uri 'none'",
  },
};

export const MANIFESTS = {
  chrome: { ...common, minimum_chrome_version: "127", background: { service_worker: "background.js" } },
  firefox: {
    ...common,
    background: { scripts: ["background.js"] },
    browser_specific_settings: {
      gecko: {
        id: "{5d0c8f0e-6b1a-4c57-9a39-2f7e51b8c4d6}",
        // The first release with the Navigation API.
        strict_min_version: "147.0",
        // Addresses go to the user's own server, if they set one.
        data_collection_permissions: { required: ["none"], optional: ["browsingActivity"] },
      },
    },
  },
};
