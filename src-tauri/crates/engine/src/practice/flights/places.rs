//! The cities and airports on sale, and how typed text finds them.

use serde::Serialize;

#[derive(Debug, PartialEq)]
pub struct Airport {
    pub code: &'static str,
    pub name: &'static str,
    pinyin: &'static str,
}

#[derive(Debug, PartialEq)]
pub struct City {
    pub code: &'static str,
    pub name: &'static str,
    /// Pinyin and English names, with spaces between.
    spellings: &'static str,
    /// Degrees north and east.
    position: (f64, f64),
    pub airports: &'static [Airport],
}

const fn airport(code: &'static str, name: &'static str, pinyin: &'static str) -> Airport {
    Airport { code, name, pinyin }
}

const fn city(
    code: &'static str,
    name: &'static str,
    spellings: &'static str,
    position: (f64, f64),
    airports: &'static [Airport],
) -> City {
    City { code, name, spellings, position, airports }
}

#[rustfmt::skip]
pub static CITIES: &[City] = &[
    city("sha", "上海", "shanghai", (31.2, 121.5), &[airport("sha", "虹桥", "hongqiao"), airport("pvg", "浦东", "pudong")]),
    city("bjs", "北京", "beijing peking", (39.9, 116.4), &[airport("pek", "首都", "shoudu"), airport("pkx", "大兴", "daxing")]),
    city("can", "广州", "guangzhou canton", (23.1, 113.3), &[airport("can", "白云", "baiyun")]),
    city("szx", "深圳", "shenzhen", (22.5, 114.1), &[airport("szx", "宝安", "baoan")]),
    city("ctu", "成都", "chengdu", (30.7, 104.1), &[airport("ctu", "双流", "shuangliu"), airport("tfu", "天府", "tianfu")]),
    city("hgh", "杭州", "hangzhou", (30.3, 120.2), &[airport("hgh", "萧山", "xiaoshan")]),
    city("wuh", "武汉", "wuhan", (30.6, 114.3), &[airport("wuh", "天河", "tianhe")]),
    city("sia", "西安", "xian", (34.3, 108.9), &[airport("xiy", "咸阳", "xianyang")]),
    city("ckg", "重庆", "chongqing", (29.6, 106.6), &[airport("ckg", "江北", "jiangbei")]),
    city("tao", "青岛", "qingdao", (36.1, 120.4), &[airport("tao", "胶东", "jiaodong")]),
    city("csx", "长沙", "changsha", (28.2, 112.9), &[airport("csx", "黄花", "huanghua")]),
    city("nkg", "南京", "nanjing", (32.1, 118.8), &[airport("nkg", "禄口", "lukou")]),
    city("xmn", "厦门", "xiamen amoy", (24.5, 118.1), &[airport("xmn", "高崎", "gaoqi")]),
    city("kmg", "昆明", "kunming", (25.0, 102.7), &[airport("kmg", "长水", "changshui")]),
    city("dlc", "大连", "dalian", (38.9, 121.6), &[airport("dlc", "周水子", "zhoushuizi")]),
    city("tsn", "天津", "tianjin", (39.1, 117.2), &[airport("tsn", "滨海", "binhai")]),
    city("cgo", "郑州", "zhengzhou", (34.7, 113.6), &[airport("cgo", "新郑", "xinzheng")]),
    city("syx", "三亚", "sanya", (18.3, 109.5), &[airport("syx", "凤凰", "fenghuang")]),
    city("tna", "济南", "jinan", (36.7, 117.1), &[airport("tna", "遥墙", "yaoqiang")]),
    city("foc", "福州", "fuzhou", (26.1, 119.3), &[airport("foc", "长乐", "changle")]),
    city("hak", "海口", "haikou", (20.0, 110.2), &[airport("hak", "美兰", "meilan")]),
    city("cgq", "长春", "changchun", (43.8, 125.3), &[airport("cgq", "龙嘉", "longjia")]),
    city("hrb", "哈尔滨", "haerbin harbin", (45.8, 126.5), &[airport("hrb", "太平", "taiping")]),
    city("ngb", "宁波", "ningbo", (29.9, 121.6), &[airport("ngb", "栎社", "lishe")]),
    city("wnz", "温州", "wenzhou", (28.0, 120.7), &[airport("wnz", "龙湾", "longwan")]),
    city("hkg", "香港", "xianggang hongkong", (22.3, 114.2), &[airport("hkg", "赤鱲角", "chiliejiao")]),
];

const MAX_SUGGESTIONS: usize = 8;

impl City {
    /// A flat-earth estimate, which is close enough to invent fares from.
    pub fn kilometres_to(&self, other: &City) -> u32 {
        let north = (self.position.0 - other.position.0) * 111.0;
        let east = (self.position.1 - other.position.1) * 95.0;
        (north * north + east * east).sqrt() as u32
    }
}

/// One end of a trip: a whole city, or a single airport of a city that has several.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Place {
    pub city: &'static City,
    airport: Option<&'static Airport>,
}

/// A place as the page shows it.
#[derive(Debug, Serialize)]
pub struct PlaceView {
    code: String,
    city: &'static str,
    name: String,
    label: String,
    iata: String,
    is_airport: bool,
}

impl Place {
    fn all() -> impl Iterator<Item = Place> {
        CITIES.iter().flat_map(|city| {
            let singles = city.airports.iter().filter(|_| city.airports.len() > 1).map(Some);
            std::iter::once(None).chain(singles).map(move |airport| Place { city, airport })
        })
    }

    pub fn from_code(code: &str) -> Option<Place> {
        let code = code.to_lowercase();
        Self::all()
            .find(|place| place.code() == code)
            .or_else(|| Self::all().find(|place| place.city.airports.iter().any(|airport| airport.code == code)))
    }

    pub fn suggest(typed: &str) -> Vec<Place> {
        let typed: String = typed.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
        if typed.is_empty() {
            return Vec::new();
        }
        let matches = |place: &Place| place.keywords().iter().any(|word| word.starts_with(&typed));
        let mut found: Vec<Place> = Self::all().filter(matches).collect();
        found.sort_by_key(|place| !place.keywords().contains(&typed));
        found.truncate(MAX_SUGGESTIONS);
        found
    }

    pub fn includes(&self, airport: &Airport) -> bool {
        self.airport.is_none_or(|own| own == airport)
    }

    pub fn view(&self) -> PlaceView {
        let city = self.city.name;
        let (name, label) = match self.airport {
            Some(airport) => (format!("{city}{}", airport.name), format!("{city}{}机场", airport.name)),
            None if self.city.airports.len() > 1 => (city.to_owned(), format!("{city}(所有机场)")),
            None => (city.to_owned(), city.to_owned()),
        };
        let iata = self.airport.map_or(self.city.code, |airport| airport.code).to_uppercase();
        PlaceView { code: self.code(), city, name, label, iata, is_airport: self.airport.is_some() }
    }

    /// The place's name in an address. Some airports share their code with their city.
    pub fn code(&self) -> String {
        match self.airport {
            Some(airport) if airport.code == self.city.code => format!("{}-airport", airport.code),
            Some(airport) => airport.code.to_owned(),
            None => self.city.code.to_owned(),
        }
    }

    fn keywords(&self) -> Vec<String> {
        let City { name, code, spellings, airports, .. } = self.city;
        let of_city = || [*name, *code].into_iter().chain(spellings.split(' '));
        let mut words: Vec<String> = of_city().map(str::to_owned).collect();
        if let Some(airport) = self.airport.or(airports.first().filter(|_| airports.len() == 1)) {
            words.push(airport.code.to_owned());
            for own in [format!("{}机场", airport.name), airport.pinyin.to_owned()] {
                words.extend(of_city().map(|city| format!("{city}{own}")));
                words.push(own);
            }
        }
        words
    }
}
