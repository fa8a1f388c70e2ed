import { test } from "@playwright/test";

import { build } from "./support/build.js";

test("the extension builds", () => build());
