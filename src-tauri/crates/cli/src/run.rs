//! `run`, `continue` and `demo`: start a run, show its progress, and print how it ended.

use std::path::PathBuf;
use std::pin::pin;
use std::process::ExitCode;

use futures::future::{OptionFuture, try_join_all};
use futures::{FutureExt, StreamExt};
use tokio::sync::oneshot;
use waymark_engine::{Engine, RunOptions, read_checks};
use waymark_protocol::{
    Bounds, Driver, EventKind, FollowUp, Language, Limits, Outcome, Problem, RetryPolicy, RunId, RunUpdate, Task,
};

use crate::args::{ContinueArgs, DemoArgs, RunArgs, RunFlags};
use crate::facts::CommandFault;
use crate::progress::Progress;
use crate::{report, terminal};

const NO_MODEL_NOTE: &str =
    "\nNo model was used: the demo plays a saved routine on a practice site with invented flights.
For tasks of your own, add a model in the window's settings, or name one here:
  WAYMARK_API_KEY=... waymark run \"TASK\" --url URL --base-url URL --model NAME";

pub async fn task(engine: &Engine, RunArgs { task: text, flags }: RunArgs) -> Result<ExitCode, Problem> {
    let (json, workspace) = (flags.json, flags.workspace.clone());
    let (task, options) = read_flags(engine, flags).await?;
    watch(engine, engine.start(Task { text, ..task }, options), workspace, json).await
}

pub async fn follow_up(
    engine: &Engine,
    ContinueArgs { run_id, text, flags }: ContinueArgs,
) -> Result<ExitCode, Problem> {
    let (json, workspace) = (flags.json, flags.workspace.clone());
    let (given, mut options) = read_flags(engine, flags).await?;
    let mut task = engine.next_turn(&run_id, FollowUp { text: text.unwrap_or_default(), files: given.files }).await?;
    if options.base_url.is_none()
        && engine.settings()?.model.is_none()
        && let Driver::Model { model, base_url } = engine.result(&run_id).await?.driver
    {
        (options.base_url, options.model) = (Some(base_url), options.model.or(Some(model)));
    }
    if given.url.is_some() {
        task.url = given.url;
        task.turn.iter_mut().for_each(|turn| turn.reopens = false);
    }
    if !given.checks.is_empty() {
        (task.checks, task.checks_from_template) = (given.checks, false);
    }
    let (new, old) = (given.bounds, task.bounds);
    task.bounds = Bounds {
        allow: if new.allow.is_empty() { old.allow } else { new.allow },
        deny: [old.deny, new.deny].concat(),
        secrets: if new.secrets.is_empty() { old.secrets } else { new.secrets },
        approve: new.approve.or(old.approve),
    };
    (task.limits, task.strategy, task.profile) = (given.limits, given.strategy, given.profile.or(task.profile));
    watch(engine, engine.start(task, options), workspace, json).await
}

/// The task has no text yet.
pub async fn read_flags(engine: &Engine, args: RunFlags) -> Result<(Task, RunOptions), Problem> {
    if args.browser.cdp_url.len() > 1 {
        return Err(CommandFault::ManyBrowsers.into());
    }
    let options = RunOptions {
        base_url: args.base_url,
        model: args.model,
        api: args.api.map(Into::into),
        vision_base_url: args.vision_base_url,
        vision_model: args.vision_model,
        examiner_base_url: args.examiner_base_url,
        examiner_model: args.examiner_model,
        scale: args.device_scale,
        send_screenshots: args.send_screenshots,
        attended: terminal::is_attended(),
        workspace: args.workspace,
        mcp_config: args.mcp_config,
        ..args.browser.into()
    };
    let files = try_join_all(args.attach.iter().map(|path| engine.attach_file(path))).await?;
    let task = Task {
        text: String::new(),
        url: args.url,
        checks: args.checks.as_deref().map(read_checks).transpose()?.unwrap_or_default(),
        limits: Limits {
            max_steps: args.max_steps,
            timeout_seconds: args.timeout,
            context_tokens: args.context_tokens,
            retry: RetryPolicy { wait_seconds: args.model_wait, ..RetryPolicy::default() },
        },
        strategy: args.strategy.map_or_else(|| engine.usual_strategy(&options), |name| Ok(name.into()))?,
        profile: args.profile,
        files,
        bounds: args.bounds.into(),
        ..Task::default()
    };
    Ok((task, options))
}

pub async fn demo(engine: &Engine, args: DemoArgs) -> Result<ExitCode, Problem> {
    let given = [("from", args.from), ("to", args.to), ("date", args.date)];
    let has_english_city = given[..2].iter().any(|(_, city)| city.as_ref().is_some_and(|city| city.is_ascii()));
    let inputs = given.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect();
    let language = engine.language();
    let site = if has_english_city { language } else { Language::Zh };
    let start = engine.play_sample_on(site, "flight-search", inputs, language, args.browser.into());
    let code = watch(engine, start, None, args.json).await?;
    terminal::note(NO_MODEL_NOTE);
    Ok(code)
}

pub async fn watch(
    engine: &Engine,
    start: impl Future<Output = Result<RunId, Problem>>,
    workspace: Option<PathBuf>,
    json: bool,
) -> Result<ExitCode, Problem> {
    let mut interrupted = pin!(terminal::interruption().fuse());
    let id = start.await?;
    let mut updates = engine.subscribe(&id, 0);
    let mut answer: Option<oneshot::Receiver<String>> = None;
    let (mut picture, mut progress) = (None, Progress::default());
    loop {
        tokio::select! {
            Some(typed) = OptionFuture::from(answer.as_mut()) => {
                answer = None;
                drop(picture.take());
                match typed {
                    Ok(typed) => drop(engine.answer(&id, typed.trim())),
                    // The input was closed, so no answer can come.
                    Err(_) => engine.stop(&id),
                }
            }
            () = &mut interrupted => engine.stop(&id),
            update = updates.next() => match update {
                Some(RunUpdate::Event { event }) => {
                    progress.lines(&event).iter().for_each(|line| terminal::note(line));
                    if matches!(&event.kind, EventKind::Started { task, .. } if task.my_browser.is_some()) {
                        terminal::note("If Chrome asks whether to allow remote debugging, choose Allow.");
                    }
                    if let EventKind::Asked { approval, .. } = &event.kind {
                        if approval.is_some() {
                            picture = engine.approval_picture(&id).await;
                        }
                        if let Some(path) = &picture {
                            terminal::note(&format!("     The target is marked in {}", path.as_ref().display()));
                        }
                        answer = Some(terminal::ask_line(match approval {
                            Some(approval) if approval.has_kind => "[y/N, or a for all like this in this run] ",
                            Some(_) => "[y/N] ",
                            None => "",
                        }));
                    }
                }
                Some(RunUpdate::Delta { .. }) => {}
                None => break,
            },
        }
    }
    engine.shutdown().await;
    let result = engine.result(&id).await?;
    if json {
        result.problem.iter().for_each(|problem| terminal::note(&problem.message));
        terminal::print_json(&result);
    } else {
        let workspace = workspace.unwrap_or_else(|| engine.own_workspace(result.conversation()));
        terminal::print(&format!("\n{}", report::result(&report::with_full_paths(&result, &workspace))));
    }
    let has_succeeded = matches!(result.outcome, Outcome::Verified | Outcome::Unverified);
    Ok(if has_succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
