use waymark_protocol::{Fact, worded};

worded! {
    pub(super) enum WriteNews {
        Of { control: String, standing: Fact } => "as for {control:q60}: {standing}", "{control:q60}的结果：{standing}";
    }
}
