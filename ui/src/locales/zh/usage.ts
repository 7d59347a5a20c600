import type { usage as english } from "../en/usage";
import type { Translated } from "../translated";

export const usage: Translated<typeof english> = {
  title: "Token 用量",
  hint: "以服务商返回的数量为准，已删除的记录也计算在内。",
  none: "还没有任务用过模型。",
  model: "模型",
  unnamed: "未命名模型",
  input_tokens: "输入",
  cached_tokens: "其中命中缓存",
  output_tokens: "输出",
  cost: "费用",
  noPrice: "未填单价",
  prices: "单价",
  pricesHint: "填写单价后，可查看每次运行和每月的估算费用。",
  price: "每百万 token：输入 {{input}}，输出 {{output}}",
  setPrice: "填写单价",
  changePrice: "修改",
  removePrice: "移除单价",
  priceLead: "请按服务商的价目表填写每百万 token 的价格。三项全部清空即可移除。",
  rate: { input: "输入", output: "输出", cached: "命中缓存的输入" },
  asInput: "同输入",
  badRate: "请输入数字，如 0.8",
  currency: "币种",
  currencies: { CNY: "人民币", USD: "美元", EUR: "欧元" },
};
