use super::*;

fn is_sourced(answer: &str, page: &str, is_worked: bool) -> bool {
    let page = Showing::new(page, is_worked, jiff::civil::date(2026, 12, 31));
    Figure::claimed(answer).iter().all(|figure| page.shows(figure))
}

#[test]
fn a_figure_is_found_however_it_is_spelt() {
    for (answer, page) in [
        ("It costs $39.", "Aurora $39.00"),
        ("1280 元", "￥1,280.00"),
        ("EUR 1234.5", "1.234,50 €"),
        ("1,234.50", "1 234,50 €"),
        ("8.65 万元", "86,500.00"),
        ("200,000", "超过 20 万元"),
        ("a refund of $25", "-$25.00"),
        ("1.7L, a 2-year warranty", "1.7 L | 2 years"),
        ("21 November 2026, or 11月21日", "2026-11-21"),
        ("in 2026, in 11月", "2026-11-21"),
        ("4 March 2027", "03/04/2027"),
        ("March 17", "03-17"),
        ("17 to 20 March", "2027-03-17 2027-03-20"),
        ("1 January", "Due tomorrow"),
        ("7am to 7:30 pm", "07:00-19:30"),
        ("下午3:30", "2027-03-17T15:30:00Z"),
        ("MU 5101, inv101, X2", "MU5101 INV-101 Aurora X2"),
        ("+49 421 7700123 or 5550142", "+49 421 7700123, 555-0142"),
        ("3 to 5 days", "3-5 days"),
        ("MU5101：920，640", "MU5101 ¥920 ¥640"),
        ("See http://a.test:81/p/7?x=1.", "http://a.test:81/p/7?x=1"),
        ("1. Aurora\n2. Breeze, the 3rd, 第 4 个, 85 m²", "85平方米"),
    ] {
        assert!(is_sourced(answer, page, false), "{answer}");
    }
    assert!(is_sourced("about $37.58, or 33%", "37.583333 | 0.333333", true));
}

#[test]
fn a_figure_is_not_found_in_its_neighbour() {
    for (answer, page) in [
        ("$29.00", "$39.00 $129.00 $29.50"),
        ("280", "1,280"),
        ("1.28", "1,280"),
        ("€39", "$39"),
        ("$39", "$39.40"),
        ("21 invoices", "2026-11-21"),
        ("$101", "INV-101"),
        ("INV-103", "INV-101 ORD-103"),
        ("555-0143", "555-0142 777-0143"),
        ("15 November", "15 October 2027"),
        ("2028-03-17", "2027-03-17"),
        ("7:00 pm", "07:00"),
        ("There are 2. They are new.", "three"),
    ] {
        assert!(!is_sourced(answer, page, false), "{answer}");
    }
    assert!(!is_sourced("$135.50", "$125.50", true));
}

#[test]
fn a_figure_may_be_written_in_words() {
    let english = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen \
        seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety";
    let counts = |text: &str| Vec::from_iter(Figure::in_words(text).iter().filter_map(Figure::count));
    assert_eq!(counts(&english.replace(' ', ", ")), Vec::from_iter((2..20).chain((20..100).step_by(10))));
    assert_eq!(counts("两个，二个，三条，四张，五份，六笔，七件，八款，九家，十位"), [2, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    let shows = |page: &str, figure: &Figure| Showing::new(page, false, jiff::civil::date(2026, 12, 31)).shows(figure);
    for (answer, right, wrong) in [
        ("Thirty-nine dollars", "$39.00", "€39.00"),
        ("one hundred and twenty-five dollars and fifty cents", "$125.50", "$125.00"),
        ("two thousand three hundred euros", "€2,300", "€2,003"),
        ("一万二千零五元五角", "¥12,005.50", "¥12,005"),
        ("共十二条", "Twelve rows", "2 rows"),
        ("张三本人", "张三", "李四"),
    ] {
        let [figure] = <[Figure; 1]>::try_from(Figure::in_words(answer)).unwrap();
        assert!(shows(right, &figure) && !shows(wrong, &figure), "{answer}");
    }
    for text in ["one of them, often", "1.5 million", "a hundred and two", "第三个，两三个，几十个，一个，十分好"]
    {
        assert!(Figure::in_words(text).is_empty(), "{text}");
    }
    assert!(is_sourced("2 years", "A two-year warranty", false));
}
