//! What the shell itself has to say.

waymark_protocol::worded! {
    pub enum ShellFault {
        FileLost => "The file did not arrive. Choose it again.", "没有收到文件，请重新选择。";
        NotWeb => "Only http and https addresses are opened.", "只能打开 http 和 https 网址。";
        NoProgram { place: String, error: String } =>
            "No program opens {place}: {error}.", "没有程序可以打开 {place}：{error}。";
        DropLost => "The dropped file did not arrive. Drop it again.", "没有收到拖入的文件，请重新拖入。";
        LoginUnchanged { error: String } =>
            "Starting at login could not be changed: {error}.", "无法更改开机启动：{error}。";
    }
}

waymark_protocol::worded! {
    pub enum FileWords {
        SaveAs => "Save as", "另存为";
    }
}

waymark_protocol::worded! {
    pub enum TrayWords {
        Open => "Open Waymark", "打开 Waymark";
        Idle => "Nothing is running", "没有正在运行的任务";
        Running { task: String } => "Running: {task:40}", "运行中：{task:40}";
        Queued { task: String } => "Queued: {task:40}", "排队中：{task:40}";
        Paused { task: String } => "Paused: {task:40}", "已暂停：{task:40}";
        Waiting { task: String } => "Waiting for you: {task:40}", "等你处理：{task:40}";
        More { count: usize } => "and {count} more", "另有 {count} 个";
        Scheduled { count: usize } => "Schedules that are on: {count}", "已开启的定时任务：{count} 个";
        Quit => "Quit", "退出";
        Stays => "Waymark is still running", "Waymark 仍在运行";
        StaysHint =>
            "Tasks and schedules go on. Open or quit it from its tray icon.",
            "任务和定时任务会继续进行。可以从托盘图标打开或退出。";
    }
}

waymark_protocol::worded! {
    pub enum QuitWords {
        Question => "Quit Waymark?", "要退出 Waymark 吗？";
        Runs { count: usize, task: String } =>
            "Tasks under way: {count}, beginning with {task:q60}. Quitting interrupts them. Their steps are kept, and you can continue later.",
            "有 {count} 个任务尚未完成（{task:q60}）。退出会中断它们，已完成的步骤会保留，之后可以继续。";
        Jobs => "A batch or an evaluation is under way, and will stop.", "正在进行的批量任务或评测会停止。";
        Schedules => "Schedules do not run while Waymark is closed.", "Waymark 退出后，定时任务不会运行。";
        Stay => "Keep running", "继续运行";
    }
}
