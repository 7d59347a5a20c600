export const live = {
  ask: {
    question: { placeholder: "Your answer" },
    wall: {
      title: "Get past the captcha or login in the browser, then press Continue.",
      placeholder: "Anything the agent should know (optional)",
    },
    loop: { title: "The agent is going round in circles. What should it try?", placeholder: "Your advice" },
    send: "Send",
    continue: "Continue",
    unanswered: "Not answered",
    continued: "You let it continue",
    elsewhere: "This run is not waiting in this window.",
    elsewhereHint: "Answer it where it was started.",
  },
} as const;
