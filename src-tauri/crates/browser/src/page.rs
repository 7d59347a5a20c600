//! Calls on one tab and on Waymark's script in its frames. No call waits on a dialog, a crash or a hang.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use chromiumoxide_cdp::cdp::browser_protocol::dom::{
    BackendNodeId, DescribeNodeParams, GetFileInfoParams, ResolveNodeParams,
};
use chromiumoxide_cdp::cdp::browser_protocol::page::CreateIsolatedWorldParams;
use chromiumoxide_cdp::cdp::js_protocol::runtime::{
    AddBindingParams, CallFunctionOnParams, EvaluateParams, ExecutionContextId, ReleaseObjectParams, RemoteObjectId,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::cdp::{Call, Cdp, Glance, Loading, PAGE_SCRIPT, State, TabState, read};
use crate::fault::{Fault, Result};
use crate::outgoing::{BINDING, WRITE_LIMIT};

/// How long a page may keep a call waiting before it counts as hung.
pub(crate) const PATIENCE: Duration = Duration::from_secs(6);

/// One document in one frame, with Waymark's script in it.
#[derive(Debug)]
pub(crate) struct Frame {
    pub id: String,
    pub session: String,
    /// Unique to this document.
    pub document: String,
    /// The `<iframe>` that shows it.
    pub owner: Option<Node>,
    context: ExecutionContextId,
    pub generation: u32,
}

impl Frame {
    /// A document that told of an input before Waymark had looked into it.
    pub fn glimpsed(tab: &str, Glance { session, context, document, .. }: &Glance) -> Self {
        let (id, context) = (tab.to_owned(), ExecutionContextId::new(*context));
        Self { id, session: session.clone(), document: document.clone(), owner: None, context, generation: 0 }
    }

    pub fn top(&self) -> &Self {
        self.owner.as_ref().map_or(self, |owner| owner.frame.top())
    }
}

/// An element, by the key that its frame's script gave it.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub frame: Arc<Frame>,
    pub key: u32,
}

impl Node {
    pub fn identity(&self) -> (String, u32) {
        (self.frame.document.clone(), self.key)
    }
}

/// A value of the page's script: a text, or a handle.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Object {
    value: Option<String>,
    object_id: Option<RemoteObjectId>,
}

/// An element as DevTools sees it.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Described {
    pub backend_node_id: Option<BackendNodeId>,
    frame_id: Option<String>,
    shadow_root_type: String,
    shadow_roots: Vec<Described>,
}

/// Frames by the element that shows them. The top frame has none.
type Frames = HashMap<Option<(String, u32)>, Arc<Frame>>;

#[derive(Clone)]
pub(crate) struct Page {
    pub cdp: Cdp,
    pub id: String,
    session: String,
    frames: Arc<Mutex<Frames>>,
}

impl Page {
    pub fn new(cdp: &Cdp, tab: &TabState) -> Self {
        Self { cdp: cdp.clone(), id: tab.id.clone(), session: tab.session.clone(), frames: Arc::default() }
    }

    /// Every call on it fails.
    pub fn closed(cdp: &Cdp, id: &str) -> Self {
        Self { cdp: cdp.clone(), id: id.to_owned(), session: String::new(), frames: Arc::default() }
    }

    /// None once the tab is closed.
    pub fn read<T>(&self, read: impl FnOnce(&TabState) -> T) -> Option<T> {
        self.cdp.state().tab(&self.id).map(read)
    }

    pub fn update(&self, change: impl FnOnce(&mut TabState)) {
        self.cdp.update(|state| {
            if let Some(tab) = state.tab_mut(&self.id) {
                change(tab);
            }
        });
    }

    pub fn obstacle(&self, state: &State) -> Option<Fault> {
        match state.tab(&self.id) {
            _ if state.closed => Some(Fault::Closed),
            None => Some(Fault::Left),
            Some(tab) if tab.crashed => Some(Fault::Crashed),
            Some(tab) => tab.dialog.as_ref().map(|_| Fault::Dialog),
        }
    }

    pub fn check(&self) -> Result<()> {
        self.obstacle(&self.cdp.state()).map_or(Ok(()), Err)
    }

    /// Whether it came to hold within the limit.
    pub async fn within(&self, limit: Duration, mut holds: impl FnMut(&TabState) -> bool) -> Result<bool> {
        let is_over = |state: &State| self.obstacle(state).is_some() || state.tab(&self.id).is_some_and(&mut holds);
        let held = self.cdp.within(limit, is_over).await;
        self.check().map(|()| held)
    }

    /// Sends at once, whatever state the tab is in. The answer may never come.
    pub fn send<C: Into<Call>>(&self, command: C) -> impl Future<Output = Result<Value>> + use<C> {
        self.cdp.send(command.into().on(&self.session))
    }

    pub async fn call(&self, command: impl Into<Call>) -> Result<Value> {
        self.call_in(&self.session, command, PATIENCE).await
    }

    pub async fn call_in(&self, session: &str, command: impl Into<Call>, limit: Duration) -> Result<Value> {
        self.check()?;
        self.answer(self.cdp.send(command.into().on(session)), limit).await
    }

    pub async fn answer(&self, sent: impl Future<Output = Result<Value>>, limit: Duration) -> Result<Value> {
        let patience = async {
            self.within(limit, |_| false).await?;
            // A page that is blocked until its server answers is not hung.
            let deadline = Instant::now() + WRITE_LIMIT;
            if self.cdp.await_answers(deadline, |state| self.obstacle(state).is_some()).await {
                self.within(limit, |_| false).await?;
            }
            self.check()
        };
        tokio::select! {
            biased;
            answer = sent => answer.or_else(|fault| self.check().and(Err(fault))),
            waited = patience => {
                waited?;
                Err(if self.read(|tab| tab.loading) == Some(Loading::Requested) { Fault::Left } else { Fault::Hung })
            }
        }
    }

    /// Fails with `Fault::Hung` if a script keeps the page from answering.
    pub async fn probe(&self) -> Result<()> {
        self.call(EvaluateParams::new("0")).await.map(drop)
    }

    pub async fn top_frame(&self) -> Result<Arc<Frame>> {
        self.frame(None).await
    }

    pub async fn focused_frame(&self) -> Result<Arc<Frame>> {
        const DEEPEST_FRAME: usize = 12;
        let mut frame = self.top_frame().await?;
        for _ in 0..DEEPEST_FRAME {
            let Some(key) = self.run(&frame, "focusedFrame", Value::Array(Vec::new())).await? else { break };
            frame = self.frame(Some(&Node { frame, key })).await?;
        }
        Ok(frame)
    }

    /// The document that `owner` shows now.
    pub async fn frame(&self, owner: Option<&Node>) -> Result<Arc<Frame>> {
        let slot = owner.map(Node::identity);
        let known = self.frames().get(&slot).cloned();
        if let Some(frame) = known.filter(|frame| frame.generation == self.generation(&frame.id)) {
            return Ok(frame);
        }
        let id = match owner {
            Some(owner) => self.describe(owner).await?.frame_id.ok_or(Fault::Left)?,
            None => self.id.clone(),
        };
        let frame = Arc::new(self.enter(id, owner).await?);
        let mut frames = self.frames();
        if owner.is_none() {
            frames.clear();
        }
        frames.insert(slot, frame.clone());
        Ok(frame)
    }

    /// Those that have been looked into and are still shown.
    pub fn known_frames(&self) -> Vec<Arc<Frame>> {
        let known: Vec<_> = self.frames().values().cloned().collect();
        known.into_iter().filter(|frame| frame.generation == self.generation(&frame.id)).collect()
    }

    fn frames(&self) -> std::sync::MutexGuard<'_, Frames> {
        self.frames.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    /// How many documents the frame has shown.
    pub fn generation(&self, frame: &str) -> u32 {
        self.read(|tab| tab.documents.get(frame).copied()).flatten().unwrap_or_default()
    }

    /// An isolated world shares the document, but not the built-ins that a page may have altered.
    async fn enter(&self, id: String, owner: Option<&Node>) -> Result<Frame> {
        let generation = self.generation(&id);
        let inherited = owner.map_or(&self.session, |owner| &owner.frame.session);
        let session = self.cdp.state().session_of(&id).unwrap_or(inherited).to_owned();
        let world = CreateIsolatedWorldParams {
            world_name: Some("waymark".into()),
            ..CreateIsolatedWorldParams::new(id.clone())
        };
        let world = self.call_in(&session, world, PATIENCE).await?;
        let context = world["executionContextId"].as_i64().map(ExecutionContextId::new).ok_or(Fault::Left)?;
        // Only the worlds that exist by now get it.
        let binding = AddBindingParams { name: BINDING.into(), execution_context_name: Some("waymark".into()) };
        drop(self.cdp.send(Call::from(binding).on(&session)));
        let mut frame = Frame { id, session, document: String::new(), owner: owner.cloned(), context, generation };
        let document = self.evaluate(&frame, format!("{PAGE_SCRIPT};waymark.document"), PATIENCE).await?;
        frame.document = document.value.ok_or(Fault::Left)?;
        Ok(frame)
    }

    async fn evaluate(&self, frame: &Frame, expression: String, limit: Duration) -> Result<Object> {
        // A later document can get the same context number in another process.
        if frame.generation != self.generation(&frame.id) {
            return Err(Fault::Left);
        }
        let params = EvaluateParams {
            context_id: Some(frame.context),
            await_promise: Some(true),
            ..EvaluateParams::new(expression)
        };
        let mut answer = self.call_in(&frame.session, params, limit).await.inspect_err(|fault| {
            if *fault == Fault::Left {
                self.frames().retain(|_, known| known.id != frame.id);
            }
        })?;
        match answer["exceptionDetails"]["exception"]["description"].as_str() {
            Some(_) if frame.generation != self.generation(&frame.id) => Err(Fault::Left),
            Some(error) => Err(Fault::Protocol { message: error.lines().take(2).collect() }),
            None => Ok(read(answer["result"].take())),
        }
    }

    /// Calls a method of `js/src/main.ts`.
    pub async fn run<T: DeserializeOwned>(&self, frame: &Frame, method: &str, args: Value) -> Result<T> {
        self.run_for(frame, method, args, PATIENCE).await
    }

    pub async fn run_for<T: DeserializeOwned>(
        &self,
        frame: &Frame,
        method: &str,
        args: Value,
        limit: Duration,
    ) -> Result<T> {
        let limit = limit + self.cdp.mask().secrets.time_to_compile();
        let result = self.evaluate(frame, format!("waymark.call({method:?}, {args})"), limit).await?;
        serde_json::from_str(&result.value.ok_or(Fault::Left)?)
            .map_err(|error| Fault::Unreadable { method: method.into(), error: error.to_string() })
    }

    /// Calls a method whose only argument is the element.
    pub async fn ask<T: DeserializeOwned>(&self, node: &Node, method: &str) -> Result<T> {
        self.run(&node.frame, method, json!([node.key])).await
    }

    pub async fn describe(&self, node: &Node) -> Result<Described> {
        let object = self.evaluate(&node.frame, format!("waymark.node({})", node.key), PATIENCE).await?;
        let (session, id) = (&node.frame.session, object.object_id.ok_or(Fault::Left)?);
        let described =
            self.call_in(session, DescribeNodeParams::builder().object_id(id.clone()).build(), PATIENCE).await;
        drop(self.cdp.send(Call::from(ReleaseObjectParams::new(id)).on(session)));
        Ok(read(described?["node"].take()))
    }

    /// Where a file is kept that the person has given to this frame.
    pub async fn path_of_given(&self, frame: &Frame, number: usize) -> Result<PathBuf> {
        let file = self.evaluate(frame, format!("waymark.givenFile({number})"), PATIENCE).await?;
        let info = GetFileInfoParams::new(file.object_id.ok_or(Fault::Left)?);
        let info = self.call_in(&frame.session, info, PATIENCE).await?;
        info["path"].as_str().map(PathBuf::from).ok_or(Fault::Left)
    }

    /// Hands the element's closed shadow root to the script, and says whether it had one.
    pub async fn open_closed_root(&self, host: &Node) -> Result<bool> {
        let described = self.describe(host).await?;
        let Some(root) = described.shadow_roots.first().filter(|root| root.shadow_root_type == "closed") else {
            return Ok(false);
        };
        let Frame { session, context, .. } = &*host.frame;
        let node = ResolveNodeParams {
            backend_node_id: root.backend_node_id,
            execution_context_id: Some(*context),
            ..Default::default()
        };
        let Object { object_id, .. } = read(self.call_in(session, node, PATIENCE).await?["object"].take());
        let adopt =
            CallFunctionOnParams { object_id, ..CallFunctionOnParams::new("function () { waymark.adopt(this) }") };
        self.call_in(session, adopt, PATIENCE).await?;
        Ok(true)
    }
}
