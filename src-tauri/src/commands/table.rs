//! Every command of the window. The shell makes a handler of each, and the protocol's `typescript` test a call.

use super::*;

commands! {
    with engine {
        start(task: Task) -> RunId = engine.start(task, attended()).await?;
        samples(language: Language) -> Vec<Sample> = engine.samples(language).await?;
        /// The sample's task with these inputs, for a model to work.
        sample_task(id: String, inputs: Inputs, language: Language) -> Task =
            engine.sample_task(&id, inputs, language).await?;
        play_sample(id: String, inputs: Inputs, language: Language) -> RunId =
            engine.play_sample_with(&id, inputs, language, attended()).await?;
        /// A past run's task, ready to be started again.
        task_of(id: RunId) -> Task = engine.task_of(&id).await?;
        run_again(id: RunId, language: Language) -> RunId = engine.run_again(&id, language, attended()).await?;
        /// Every turn of the conversation that this run is in, the oldest first.
        conversation(id: RunId) -> Vec<RunResult> = engine.conversation(&id).await?;
        /// It follows the conversation's last turn. With no text, that goes on where it stopped.
        follow_up(id: RunId, reply: FollowUp) -> RunId = engine.follow_up(&id, reply, attended()).await?;
        attach(file: File) -> Attachment = engine.attach(&file.name, file.bytes).await?;
        preview(url: String, profile: Option<String>) -> Preview = engine.preview(&url, profile.as_deref()).await?;
        /// The page that a past run ended on.
        last_page(id: RunId) -> Preview = engine.last_page(&id).await?;
        chrome_state() -> ChromeState = engine.chrome_state().await;
        /// Answers once the person has allowed it in Chrome.
        connect_chrome() = engine.connect_chrome().await?;
        chrome_tabs() -> Vec<ChromeTab> = engine.chrome_tabs().await?;
        profiles() -> Vec<Profile> = engine.profiles()?;
        create_profile(name: String) = engine.create_profile(&name)?;
        delete_profile(name: String) = engine.delete_profile(&name).await?;
        logins() -> Vec<KeptLogin> = engine.logins();
        forget_login(site: String) = engine.forget_login(&site).await?;
        /// The sites that the run signed in to, until they are kept or dismissed.
        offered_logins(id: RunId) -> Vec<String> = engine.offered_logins(&id);
        keep_offered_logins(id: RunId) = engine.keep_offered_logins(&id)?;
        dismiss_offered_logins(id: RunId) = engine.dismiss_offered_logins(&id);
        /// Answers with an id for `send_input` and the live picture.
        open_sign_in(url: String, profile: Option<String>) -> String =
            engine.open_sign_in(&url, profile.as_deref()).await?;
        finish_sign_in(id: String) = engine.finish_sign_in(&id).await?;
        cancel_sign_in(id: String) = engine.cancel_sign_in(&id).await;

        stop(id: RunId) = engine.stop(&id);
        answer(id: RunId, answer: String) = engine.answer(&id, &answer)?;
        approve(id: RunId, approved: bool) = engine.approve(&id, approved)?;
        /// A yes that holds for the rest of its kind in this run.
        approve_alike(id: RunId) = engine.approve_alike(&id)?;
        control(id: RunId, control: Control) = engine.control(&id, control)?;
        send_input(id: RunId, inputs: Vec<PersonInput>) = engine.send_input(&id, inputs).await?;
        /// Whether the run belongs to this window, which alone can steer it.
        is_own_run(id: RunId) -> bool = engine.is_own_run(&id);

        /// Each run comes without its records.
        search_history(query: Partial<HistoryQuery>, before: Option<i64>, limit: u32) -> HistoryPage =
            engine.search_history(HistoryQuery { without_rows: true, ..query }, before, limit).await?;
        history_facets() -> HistoryFacets = engine.history_facets().await?;
        events(id: RunId) -> Vec<RunEvent> = engine.events(&id).await?;
        compare_rows(earlier: RunId, later: RunId) -> RowDiff = engine.compare_rows(&earlier, &later).await?;
        /// Each cell's place by value in its column, or null if it is neither an amount nor a date.
        rank_cells(cells: Vec<String>) -> Vec<Option<u32>> = waymark_engine::rank_cells(&cells);
        are_amounts(columns: Vec<Vec<String>>) -> Vec<bool> =
            columns.iter().map(|cells| waymark_engine::are_amounts(cells)).collect();
        /// By the hash that its `thought` gives.
        request(hash: BlobHash) -> SentRequest = engine.sent_request(&hash).await?;
        star(id: RunId, starred: bool) = engine.star(&id, starred).await?;
        delete_runs(ids: Vec<RunId>) = engine.delete_runs(ids).await?;
        restore_runs(ids: Vec<RunId>) = engine.restore_runs(ids).await?;
        /// The newest month first.
        spending() -> Vec<Spending> = engine.spending().await?;
        disk_use() -> DiskUse = engine.disk_use().await?;
        /// Applies the retention setting now, and answers with how many runs went.
        tidy_history() -> u64 = engine.tidy_history().await?;
        /// The engine chooses the folder, so the webview never names a path to write to.
        export(id: RunId, format: ExportFormat, language: Language) -> PathBuf =
            engine.export_as(&id, format, language, &engine.export_folder()).await?;
        /// Copies a file that a run made to where exports go.
        save_made_file(id: RunId, path: String) -> PathBuf =
            engine.save_made_file(&id, &path, &engine.export_folder()).await?;

        notes() -> Vec<NoteSummary> = engine.notes().await?;
        note_text(name: String) -> String = engine.note_text(&name)?;
        save_note(name: String, text: String) = engine.save_note(&name, &text)?;
        delete_note(name: String) = engine.delete_note(&name)?;
        /// Answers with the new note's name.
        import_note(file: File) -> String = engine.import_note(&file.name, &file.bytes)?;
        search_notes(query: String, url: Option<String>) -> Recall = engine.search_notes(&query, url.as_deref()).await?;

        settings() -> Settings = engine.settings()?;
        save_settings(settings: Settings) = engine.save_settings(&settings)?;
        has_api_key(base_url: String) -> bool = engine.has_api_key(&base_url);
        save_api_key(base_url: String, key: String) = engine.save_api_key(&base_url, &key)?;
        key_store() -> KeyStore = engine.key_store();
        presets() -> Vec<Preset> = engine.presets();
        test_connection(model: ModelSettings, key: Option<String>) -> ConnectionTest =
            engine.test_connection(&model, key.as_deref()).await?;
        list_models(model: ModelSettings, key: Option<String>) -> Vec<String> =
            engine.list_models(&model, key.as_deref()).await?;
        test_examiner(model: ModelSettings, key: Option<String>) -> ConnectionTest =
            engine.test_examiner(&model, key.as_deref()).await?;
        list_examiners(model: ModelSettings, key: Option<String>) -> Vec<String> =
            engine.list_examiners(&model, key.as_deref()).await?;
        detect_local_servers() -> Vec<LocalServer> = engine.detect_local_servers().await;
        read_certificates(file: File) -> Vec<Certificate> = Engine::certificates_in(&file.name, &file.bytes)?;
        calibrate() -> Calibration = engine.calibrate(hidden()).await?;
        diagnose(part: Part) -> Diagnosis = engine.diagnose(part, RunOptions::default()).await;

        try_search(query: String) -> Search = engine.try_search(&query).await?;
        has_service_key(service: Service) -> bool = engine.has_service_key(service);
        /// An empty key removes it.
        save_service_key(service: Service, key: String) = engine.save_service_key(service, &key)?;
        /// Each with the host that it was saved for. Values never come back.
        secrets() -> Vec<SecretGrant> = engine.secrets()?;
        save_secret(grant: SecretGrant, value: String) = engine.save_secret(&grant, &value)?;
        delete_secret(name: String) = engine.delete_secret(&name)?;
        /// Passwords of the run's task that became secrets, and are neither saved nor dismissed yet.
        offered_passwords(id: RunId) -> Vec<SecretGrant> = engine.offered_passwords(&id);
        save_offered_password(id: RunId, name: String) = engine.save_offered_password(&id, &name)?;
        dismiss_offered_passwords(id: RunId) = engine.dismiss_offered_passwords(&id);
        /// The `mcpServers` JSON.
        mcp_config() -> String = engine.mcp_config()?;
        save_mcp_config(text: String) = engine.save_mcp_config(&text)?;
        /// Starts each server to ask for its tools.
        mcp_servers() -> Vec<McpServer> = engine.mcp_servers().await?;
        /// An OpenManus `config.toml`, an `mcp.json`, or a plain-text note.
        import_file(file: File) -> ImportReport = engine.import_file(&file.name, &file.bytes)?;

        routines(language: Language) -> Vec<RoutineSummary> = engine.routines(language).await?;
        /// The values that a run entered or chose, each as the default of an input that it could become.
        suggest_inputs(id: RunId) -> Vec<InputField> = engine.suggest_inputs(&id).await?;
        /// `inputs` names values as that run used them. Answers with warnings.
        save_routine(id: RunId, name: String, inputs: Inputs) -> Vec<Fact> =
            engine.save_routine(&id, &name, inputs).await?;
        sample_routine(language: Language) -> RoutineSummary = engine.sample_routine(language)?;
        /// Answers with the copy's name.
        add_sample_routine(language: Language) -> String = engine.add_sample_routine(language)?;
        shaped_list(id: RunId, shape: Option<ListShape>) -> Option<ShapedList> = engine.shaped_list(&id, shape).await?;
        routine_text(name: String) -> String = engine.routine_text(&name)?;
        save_routine_text(name: String, text: String) = engine.save_routine_text(&name, &text)?;
        /// Lets a step, counted from 1, run without asking, or takes that back.
        allow_step(name: String, number: usize, allowed: bool) = engine.allow_step(&name, number, allowed)?;
        edit_routine(name: String, edit: RoutineEdit) = engine.edit_routine(&name, &edit)?;
        /// Answers with nothing if the text is a routine.
        locate_fault(text: String) -> Option<RoutineFlaw> = engine.locate_fault(&text);
        /// One for each step.
        routine_pictures(name: String) -> Vec<Option<StepPicture>> = engine.routine_pictures(&name).await?;
        /// It pauses before each step, which a `reached` event names.
        try_routine(name: String, inputs: Inputs, language: Language) -> RunId =
            engine.try_routine(&name, inputs, language, attended()).await?;
        delete_routine(name: String) = engine.delete_routine(&name)?;
        /// Answers with the new routine's name.
        import_routine(file: File) -> String = engine.import_routine(&file.name, &file.bytes)?;
        export_routine(name: String) -> PathBuf = engine.export_routine(&name, &engine.export_folder())?;
        run_routine(name: String, inputs: Inputs, language: Language) -> RunId =
            engine.run_routine(&name, inputs, language, Default::default(), attended()).await?;
        settle_repair(name: String, accept: bool) = engine.settle_repair(&name, accept).await?;

        /// Of the task, the address, the profile, the bounds and the files count.
        start_recording(task: Task, aim: Option<Aim>, language: Language) -> RunId =
            engine.start_recording(task, aim, language, attended()).await?;
        /// Plays so many of a routine's steps, and records from there.
        record_from_step(name: String, step: usize, language: Language) -> RunId =
            engine.record_from_step(&name, step, language, attended()).await?;
        /// What the person points at is saved as the step's target before the run ends.
        repick_target(name: String, step: usize, language: Language) -> RunId =
            engine.repick_target(&name, step, language, attended()).await?;
        point_in_recording(id: RunId, aim: Option<Aim>) = engine.point_in_recording(&id, aim)?;
        finish_recording(id: RunId) = engine.finish_recording(&id)?;
        recording(id: RunId, language: Language) -> Recording = engine.recording(&id, language).await?;
        /// Answers with warnings.
        save_recording(id: RunId, teaching: Teaching, language: Language) -> Vec<Fact> =
            engine.save_recording(&id, teaching, language).await?;

        /// `file` comes from `attach`. With no `encoding`, it is detected.
        preview_batch(routine: String, file: Attachment, encoding: Option<String>) -> BatchPreview =
            engine.preview_batch(&routine, &rows_of(file, encoding)).await?;
        start_batch(routine: String, file: Attachment, encoding: Option<String>, browsers: u32, language: Language)
            -> String =
            engine.start_batch(&routine, &rows_of(file, encoding), BatchOptions::hidden(browsers, language)).await?;
        signed_out_task(id: String) -> Task = engine.signed_out_task(&id).await?;
        /// `again` lists flagged or failed rows that the person wants run again.
        resume_batch(id: String, again: Vec<u32>, browsers: u32, language: Language) =
            engine.resume_batch(&id, &again, BatchOptions::hidden(browsers, language)).await?;
        stop_batch(id: String) = engine.stop_batch(&id);
        /// Newest first.
        batches() -> Vec<Batch> = engine.batches().await?;
        batch_rows(id: String, offset: u32, limit: u32) -> Vec<BatchRow> = engine.batch_rows(&id, offset, limit).await?;
        export_batch(id: String, format: ExportFormat) -> PathBuf =
            engine.export_batch(&id, format, &engine.export_folder()).await?;

        schedules() -> Vec<ScheduleStatus> = engine.schedules()?;
        save_schedule(schedule: Schedule) = engine.save_schedule(schedule)?;
        delete_schedule(id: String) = engine.delete_schedule(&id)?;
        /// Each piece of news is given once.
        take_schedule_news() -> Vec<ScheduleNews> = engine.take_schedule_news();

        suites() -> Vec<Suite> = engine.suites()?;
        /// Answers with the new suite's name.
        import_suite(file: File) -> String = engine.import_suite(&file.name, &file.bytes)?;
        start_eval(request: Partial<EvalRequest>) -> String =
            engine.start_eval(request, Default::default(), hidden()).await?;
        stop_eval(id: String) = engine.stop_eval(&id);
        /// Newest first.
        evaluations() -> Vec<Evaluation> = engine.evaluations().await?;
        evaluation(id: String) -> Evaluation = engine.evaluation(&id).await?;
        delete_evaluation(id: String) = engine.delete_evaluation(&id).await?;
    }

    with window {
        /// Works without the engine, whose failure to open must be worded too.
        wordings() -> Vec<&'static fact::Wording> = fact::wordings().collect();
        /// Sends the run's log, then its live updates, then an empty batch to mark the end.
        watch(id: RunId, channel: Channel<Vec<RunUpdate>>) = watching::start(window, id, channel)?;
        unwatch(channel_id: u32) = watching::stop(window, channel_id);
        /// Shows a system notification if the window is behind another.
        notify(title: String, body: String) = desktop::notify(window, title, body);
        keep_in_view(wanted: bool) = desktop::keep_in_view(window, wanted);
        /// Opens an http or https address in the system's browser.
        open_link(url: String) = desktop::open_link(&url)?;
        /// Asks where to save a run, at first as a workbook or else as a report. Null if the person cancels.
        export_as(id: RunId, as_table: bool, language: Language) -> Option<PathBuf> =
            files::export_as(window, &id, as_table, language).await?;
        /// Null if the person cancels.
        save_made_file_as(id: RunId, path: String) -> Option<PathBuf> =
            files::save_made_file_as(window, &id, &path).await?;
        /// Opens a copy of a file that a run made. One that might run code is only shown in its folder: false.
        open_made_file(id: RunId, path: String) -> bool = files::open_made_file(window, &id, &path).await?;
        /// Not for a file that a run made.
        open_export(path: PathBuf) = files::open_export(path).await?;
        show_in_folder(path: PathBuf) = files::show_in_folder(path).await?;
        hear_desktop(channel: Channel<DesktopEvent>) = events::listen(window, channel);
        /// One of the files that were dropped last, counted from 0.
        attach_dropped(index: usize) -> Attachment =
            engine(window)?.attach_file(&events::dropped(window, index)?).await?;
        about() -> About = instance::about(window, tray::is_shown(window));
        start_at_login(wanted: bool) = instance::start_at_login(window, wanted)?;
        /// Asks first if that would end any work.
        quit() = quitting::request(window.app_handle());
    }
}
