import { pages } from "./pages.js";
import { whenSignedOut } from "./service/api.js";
import { watchBacklog } from "./service/backlog.js";
import { identify } from "./service/user.js";
import { header } from "./shell/header.js";
import { startRouter } from "./shell/router.js";
import { signIn } from "./shell/sign-in.js";
import { restoreTheme } from "./shell/theme.js";
import { h } from "./ui/dom.js";
import { load } from "./ui/states.js";
import { toasts } from "./ui/toast.js";

const main = h("main", { tabindex: -1 });
restoreTheme();
whenSignedOut(signIn);
document.body.append(main, toasts);

load(main, new AbortController().signal, async () => {
  await identify();
  main.before(header(pages));
  watchBacklog();
  startRouter(main, pages);
});
