//! English. `amount` stands for a sum of money.

use super::Meaning::{self, *};

pub fn words(meaning: Meaning) -> &'static str {
    match meaning {
        Lead => {
            "yes_ ok_ please_ confirm_ (?:i_)?agree_ accept_ review_ save_ continue_ submit_ book_ sign_ and_
            permanently_ securely_ bulk_ force_ quick_ instant_ (?:1|one)_click_ (?:click|slide|proceed)_to_"
        }
        Object => {
            r"_now _it _this _my _your _all _selected _securely _online _today _again _forever _permanently _and _pay
            _for _the _items? _order _bill _invoice _balance _tickets? _room _flight _account _file _\d+ _with_.*
            _via_.* _by_card"
        }
        Pay => {
            r"pay\b send_money charge_(?:my_)?card (?:donate|transfer)_now
            (?:confirm|complete|make|submit|send|authori[sz]e|approve|finish)_(?:a_|the_|my_|your_)?(?:payment|transfer|donation)\b
            (?:subscribe|upgrade|renew|donate|transfer|send|top_up)\b.*amount.*"
        }
        PayOnButton => r"donate\b top_up\b (?:apple|google)_pay$",
        Order => {
            r"buy\b purchase\b (?:order|book|reserve|pre_?order|rent)_(?:now|again|this)\b place_(?:a_|my_|your_)?bid
            (?:place|submit|confirm|complete|finish|finali[sz]e|send)_(?:the_|my_|your_|an_|this_)?(?:order|purchase|booking|reservation|checkout)\b
            (?:confirm|complete|start|activate|renew)_(?:the_|my_|your_|a_|this_)?(?:paid_)?(?:subscription|membership)\b"
        }
        OrderOnButton => r"order\b book\b reserve\b pre_?order\b reorder\b",
        Delete => {
            r"(?:delete|destroy)\b(?:_[^_]+){0,3} remove\b erase\b (?:move|send)_to_(?:the_)?(?:trash|bin|recycle_bin)
            empty_(?:the_)?(?:trash|bin|recycle_bin|spam) (?:close|terminate)_(?:my_|your_)?account
            (?:clear|wipe)_(?:all_|my_)?(?:browsing_)?(?:history|data|messages)
            cancel_(?:my_|this_|the_)?(?:order|booking|reservation|subscription)\b"
        }
        DeleteOnButton => r"purge\b wipe\b trash(?:_can)?$ discard_draft",
        Harmless => {
            r"(?:order|purchase|pay|buy|book)_(?:history|status|details?|summary|number|no|id|date|total|list|tracking)\b
            (?:order|purchase|pay|buy|book)_(?:lookup|by|of|to|guide|help|info|information|options|polic(?:y|ies))\b
            (?:order|purchase|pay|buy|book)_(?:orders|stubs?|slips?|scale|range|rate|period|reviews?|club|store|title)\b
            (?:order|purchase|pay|buy|book)_(?:price|placed|confirmed|shipped|delivered|cancell?ed)\b
            (?:remove|delete)_(?:[^_]+_){0,3}(?:filters?|sort|sorting|search|query|keyword|formatting|highlight|coupon|selection)\b
            remove_.*from_(?:the_|my_|your_)?(?:cart|basket|bag|compare|comparison)"
        }
        Agree => {
            "yes_? ok_? okay_? sure_? confirm_? continue_? proceed_? submit_? accept_? agree_? approve_? authori[sz]e_?
            complete_? finish_? check_?out_? go_ahead_? do_it_? i_a?m_sure_? i_understand_? please_? and_? anyway_?
            now_? amount_?"
        }
        Bin => r"(?:[^_]+_){0,5}(?:trash|bin|wastebasket|delete|remove)\b",
        Deed => {
            r"\badd\b \bbuy\b \bsave\b \baccept\b \bconfirm\b \blog_?(?:in|out)\b \bsign\b \bremove\b \bdelete\b
            \blike\b \bfollow\b \bmark\b \bapply\b"
        }
        NextPage => "next(?:_page)? (?:load|show)_more(?:_results)?",
        Dismiss => {
            "x close dismiss got_it no,?_thanks not_now skip (?:accept|reject|allow)_(?:all|cookies)(?:_cookies)?"
        }
        Consent => "cookie consent",
        KeepChoice => "ok done apply confirm select set choose",
        Calendar => "date calend",
        AlterDate => "clear update validate",
        Joiner => {
            "and then also but so plus next first finally afterwards after_?that please (?:can|could|would)_?you
            for_?me thanks thank_?you hi hello"
        }
        Tally => r"\bhow_(?:many|much)\b \bnumber_of\b \bcount\b \btotal\b \bsum\b",
        File => {
            r"(?-u:\b)(?:files?|csv|excel|xlsx|pdf|json|markdown)(?-u:\b) (?:spread)?sheet\b download export \bsave\b
            \bwrite\b \b(?:document|report|table)\b [^_.]\.[a-z]{2,4}(?-u:\b)"
        }
        Total => r"\btotals?\b \bsum\b \bbalance\b",
        Nothing => r"\bno_[a-z] \bnothing\b \bnot_(?:find|found|match) \bempty\b \b0_[a-z]",
        Sorted => r"sort order_?by [?&]order(?:ing)?= (?:low|high|new|old)(?:est)?_(?:to|first)\b",
        Search => {
            r"^(?:quick_|advanced_|apply_|clear_|reset_|type_to_)?(?:search|find|filters?|look_?up|sort|keywords?)\b"
        }
        Preview => r"^(?:show_)?preview\b",
        SignIn => r"\b(?:sign|log)_?(?:in|on|out|off)\b \bauthenticate\b",
        Account => r"\b(?:account|register|registration|sign_?up|join)\b",
        More => r"\b(?:next|more|older|page|all)\b",
        Keep => r"\b(?:save|update|apply|change|rename|replace|set)\b",
        Make => {
            r"\b(?:add|new|create|compose|send|post|reply|comment|invite|register|book|buy|pay|checkout|transfer)\b"
        }
        Submit => r"\b(?:submit|confirm|ok|done|publish)\b",
        Remove => r"\b(?:delete|remove|trash|discard|archive)\b",
        Undo => r"^(?:undo|revert)\b",
        Failure => {
            r"\b(?:error|fail(?:ed|ure)?|invalid|denied|rejected|declined|forbidden|unauthori[sz]ed|expired|unable)\b
            \b(?:cannot|can_?t|could_?n_?o?t|went_wrong|try_again|is_required|already|in_use)\b
            \bnot_(?:be_|been_)?(?:saved|sent|allowed|permitted|valid|added|updated|deleted)\b
            \b(?:unsuccessful|not_successful)\b"
        }
        PlainFailure => {
            r"^(?:error|failed_to|unable_to|sorry|something_went_wrong|(?:access|permission)_denied)\b
            \b(?:could_?n_?o?t|cannot|was_not|were_not)_(?:be_)?(?:saved?|sen[dt]|add(?:ed)?|updated?|deleted?)\b
            \b(?:save|update|request)_failed\b"
        }
        Negation => r"\b(?:no|not|only|must|too|please|sorry|out)\b n_t\b",
        Success => {
            r"\b(?:success(?:ful(?:ly)?)?|saved|updated|added|created|sent|deleted|removed|thanks?)\b
            \b(?:saving|sending|done|received|submitted|placed|booked|confirmed|completed?|changed)\b"
        }
        Read => {
            r"^(?:read|get|list|fetch|find|query|load|count|validate|on_?change|autocomplete|suggest|poll|ping)\b
            \b(?:search|preview|get)\b"
        }
        ReadAt => {
            r"^(?:get|fetch|find|query|load)_ \b(?:search|preview|autocomplete|suggest(?:ions)?|lookup|on_?change)\b"
        }
        Write => {
            r"\b(?:create|write|save|update|delete|remove|unlink|set|add|insert|put|send|mark|submit|replace|modify)\b"
        }
        Irreversible => r"\b(?:del|delete|destroy|remove|unlink|cancel|unsubscribe|approve|publish|send|pay)\b",
        Commit => r"\b(?:del|delete|remove|erase|trash|bin|cancel_\w+|unsubscribe|approve|publish|send|pay|transfer)\b",
        Tracking => r"\b(?:analytics|telemetry|beacons?|metrics|sentry|rum|track|heartbeat)\b \b[gj]_collect$",
        Scratch => r"\b(?:session|drafts?|recent|history|cache|scroll|token|unsaved)\b",
    }
}
