//! Why a request did not get through.

use waymark_protocol::{BlockReason, BlockedHost, Fact, worded};

worded! {
    pub(crate) enum HostBlock {
        NotAllowed { host: String } => "{host} is not on the allow list", "{host} 不在允许范围内";
        Denied { host: String } => "{host} is on the deny list", "{host} 在禁止名单中";
        Private { host: String } => "{host} is a private address that the task did not name", "{host} 是任务未指明的内网地址";
    }
}

impl HostBlock {
    pub fn of(BlockedHost { host, reason }: BlockedHost) -> Fact {
        match reason {
            BlockReason::NotAllowed => Self::NotAllowed { host }.into(),
            BlockReason::Denied => Self::Denied { host }.into(),
            BlockReason::Private => Self::Private { host }.into(),
        }
    }
}

worded! {
    pub(crate) enum NetFault {
        Explained { meaning: Fact, error: Fact } => "{meaning} ({error})", "{meaning}（{error}）";
        UnknownIssuer =>
            "the site's certificate is not trusted; for an intranet, the user can give its authority's certificate, \
             or a self-signed one that names this host, with --trust-cert FILE or under Settings > Browser",
            "网站的证书不受信任；如果是内网网站，可在“设置 > 浏览器”中添加公司的 CA 证书，或写有该网站名称的自签名证书";
        OutOfDate => "the site's certificate is not in date, or this computer's clock is wrong", "网站的证书不在有效期内，或本机时间不准";
        OtherHost => "the site's certificate is for another host; use the name that it gives", "网站的证书属于其他网址，请使用证书上的网址";
        Untrusted => "the site's certificate is not trusted", "网站的证书不受信任";
        Insecure => "no secure connection could be made", "无法建立安全连接";
        Proxy => "the proxy did not connect", "代理连接失败";
        NoSuchHost => "there is no such host", "找不到这个网站";
        Refused => "the server refused the connection", "服务器拒绝了连接";
        TimedOut => "the server did not answer", "服务器没有响应";
        Offline => "there is no network", "没有网络连接";
        EndlessRedirects => "it redirects without end", "页面不停地重定向";
        Aborted => "the navigation was called off", "跳转已取消";
        NotServed => "it was not served", "服务器没有提供该页面";
        AtProxy { code: String, proxy: String, cause: Fact } =>
            "{code} at {proxy}: {cause}", "{code}，代理 {proxy}：{cause}";
        ProxyKind =>
            "only an http:// or socks5:// proxy can go with an allow or deny list",
            "设置了允许或禁止名单时，只能使用 http:// 或 socks5:// 代理";
    }
}

/// An error in Chromium's terms, such as `net::ERR_CERT_DATE_INVALID`.
#[derive(Clone, Debug)]
pub(crate) struct NetError {
    code: String,
    /// The code, with what else is known.
    pub said: Fact,
}

impl From<&str> for NetError {
    fn from(code: &str) -> Self {
        Self { code: code.to_owned(), said: Fact::verbatim(code) }
    }
}

impl NetError {
    pub fn at_proxy(proxy: &str, cause: Fact) -> Self {
        let code = "net::ERR_PROXY_CONNECTION_FAILED".to_owned();
        Self { said: NetFault::AtProxy { code: code.clone(), proxy: proxy.to_owned(), cause }.into(), code }
    }

    /// No connection came about, so nothing of the request can have arrived.
    pub fn kept_it_home(&self) -> bool {
        let signs = ["ERR_CERT", "ERR_PROXY", "ERR_NAME", "_REFUSED", "_UNREACHABLE", "_BLOCKED_BY_CLIENT"];
        signs.iter().any(|sign| self.code.contains(sign))
    }

    pub fn explained(self) -> Fact {
        let meanings = [
            ("ERR_CERT_AUTHORITY_INVALID", NetFault::UnknownIssuer),
            ("ERR_CERT_DATE_INVALID", NetFault::OutOfDate),
            ("ERR_CERT_COMMON_NAME_INVALID", NetFault::OtherHost),
            ("ERR_CERT", NetFault::Untrusted),
            ("ERR_SSL", NetFault::Insecure),
            ("ERR_PROXY", NetFault::Proxy),
            ("ERR_NAME", NetFault::NoSuchHost),
            ("ERR_CONNECTION_REFUSED", NetFault::Refused),
            ("TIMED_OUT", NetFault::TimedOut),
            ("ERR_INTERNET_DISCONNECTED", NetFault::Offline),
            ("ERR_TOO_MANY_REDIRECTS", NetFault::EndlessRedirects),
            ("ERR_ABORTED", NetFault::Aborted),
        ];
        match meanings.into_iter().find(|(sign, _)| self.code.contains(sign)) {
            Some((_, meaning)) => NetFault::Explained { meaning: meaning.into(), error: self.said }.into(),
            None => self.said,
        }
    }
}
