use waymark_protocol::worded;

worded! {
    pub enum QueryFault {
        NotOneSelect => "a query is one SELECT that only reads lists", "查询只能是一条只读取列表的 SELECT 语句";
        Invalid { cause: String } => "the query cannot be run: {cause:300}", "无法执行查询：{cause:300}";
        Unsupported { part: String } => "a query cannot use {part:q80}", "查询中不能使用{part:q80}";
        NoLists => "no list has been read yet", "还没有读取任何列表";
        NoTable { name: String, tables: Vec<String> } =>
            "there is no list {name:q60}. The lists are {tables}", "没有名为{name:q60}的列表。现有列表：{tables}";
        NoColumn { cause: String, columns: Vec<String> } =>
            "{cause:200}. The columns are {columns:q}", "{cause:200}。现有的列：{columns:q}";
        Unlike { one: String, other: String } =>
            "{one:q60} and {other:q60} differ in currency, unit or kind. Keep to one with WHERE and LIKE, or take bare figures with CAST(… AS REAL)",
            "{one:q60}与{other:q60}的币种、单位或类型不同。请用 WHERE 和 LIKE 只保留一种，或用 CAST(… AS REAL) 只取数字";
        Unclear { text: String } =>
            "{text:q60} is not one clear amount or date. Leave it out with WHERE, or take it apart with substr or CAST",
            "{text:q60}不是明确的金额或日期。请用 WHERE 排除它，或用 substr、CAST 拆解";
        TooLong { characters: usize } =>
            "the query is longer or more deeply nested than the limit of {characters} characters allows",
            "查询过长或嵌套过深，上限为 {characters} 个字符";
        TooManySteps => "the query reached its limit of work", "查询的运算量已达上限";
        TooManyRows { rows: usize } => "the query gives more than the limit of {rows} rows", "查询结果超过 {rows} 行的上限";
        TooLarge { megabytes: usize } =>
            "the query needs more than the limit of {megabytes} MB", "查询所需内存超过 {megabytes} MB 的上限";
        Stopped => "the query was stopped before it ended", "查询尚未完成就已停止";
    }
}
