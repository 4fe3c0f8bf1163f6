/** The form posts to its own URL, which holds the sign-in request, so nothing that a caller sent is written here. */
export const LOGIN_PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sign in to Daybook</title>
<link rel="icon" href="data:,">
<style>
  :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
  main { max-width: 22rem; margin: 15vh auto; padding: 0 1rem; }
  input, button { box-sizing: border-box; width: 100%; margin: 0.25rem 0 0.75rem; padding: 0.6rem; font: inherit; border-radius: 6px; }
  input { border: 1px solid gray; }
  button { border: 0; color: white; background: #1864ab; cursor: pointer; }
</style>
<main>
  <h1>Sign in to Daybook</h1>
  <p>Daybook is running on this machine, so any address will do and there is no password.</p>
  <form method="post">
    <label for="email">E-mail address</label>
    <input id="email" name="email" type="email" autocomplete="email" placeholder="demo@example.org" required autofocus>
    <button>Sign in</button>
  </form>
</main>
</html>`;
