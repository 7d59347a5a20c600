export const desktop = {
  title: "Desktop",
  atLogin: "Start at login",
  on: "On",
  off: "Off",
  withTray: "With its window closed, Waymark stays in the tray, and tasks and schedules go on.",
  withoutTray: "This desktop has no tray, so closing the window quits Waymark. Minimise it to keep schedules going.",
  drop: "Drop files to attach them to the task",
  file: {
    open: "Open",
    openNamed: "Open {{path}}",
    saveNamed: "Save {{path}} as…",
    showNamed: "Show {{path}} in its folder",
    saved: "Saved",
    notOpened: "{{path}} is shown in its folder",
    notOpenedWhy: "A file of this kind can run code. Open it yourself if you trust where it came from.",
  },
  help: {
    name: "Help",
    title: "Help and about",
    ask: {
      title: "Give a task",
      text: "Say what you want as you would to a colleague, and give the site’s address. Drop in any files that it needs.",
    },
    follow: {
      title: "Follow up",
      text: "Reply under a result to go on from it. A task that was cut short has Continue.",
    },
    verified: {
      title: "Trust the result",
      text: "Verified means that Waymark holds evidence for all that you asked. Look over any other result yourself.",
    },
    login: {
      title: "Sign in once",
      text: "At a login page choose Take over, sign in, and hand back. Keep the login, and later tasks use it.",
    },
    repeat: {
      title: "Do it again",
      text: "Save a verified task as a routine. It runs again with no model, for each row of a table, or on a schedule.",
    },
    keys: {
      title: "Keys",
      text: "Ctrl+Enter runs the task. Ctrl+1 to Ctrl+5 change the screen. In a task’s steps, ? lists the other keys.",
    },
    version: "Waymark {{version}} · MIT licence",
    folder: "Your history and settings are in {{folder}}",
    doctor: "Find out what is wrong",
    quit: "Quit Waymark",
  },
} as const;
