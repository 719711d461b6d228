#include "runner/config/module_file.hpp"

#include "base/json.hpp"
#include "base/text.hpp"
#include "runner/config/hcl.hpp"

namespace squall::runner {

namespace {

bool is_state_store(Text name) {
  return one_of(name, {"backend", "cloud", "state_store"});
}

bool leads_elsewhere(Text provider_setting) {
  return one_of(provider_setting, {"profile", "shared_credentials_file", "shared_credentials_files",
                                   "shared_config_files", "endpoints", "http_proxy", "https_proxy",
                                   "no_proxy", "custom_ca_bundle", "ec2_metadata_service_endpoint",
                                   "web_identity_token_file", "assume_role_with_web_identity"});
}

bool declares_resource(Text block) {
  return one_of(block, {"resource", "data", "ephemeral"});
}

void note_resource(Text type, Text provider_argument, Text text, ModuleFacts& facts) {
  const std::string_view provider =
      provider_argument.empty()
          ? type.substr(0, type.find('_'))
          : provider_argument.substr(0, provider_argument.find_first_of(".["));
  facts.providers_used.emplace(provider);
  // A remote state's backend takes credentials, endpoints and proxies of its own.
  if (type == "terraform_remote_state" && !contains(text, "\"local\"")) {
    facts.unconfined.emplace_back("a terraform_remote_state data source");
  }
}

void note_module(Text source, ModuleFacts& facts) {
  facts.calls_modules = true;
  if (source.starts_with(".")) facts.local_modules.emplace(source);
}

void note_string(Text text, ModuleFacts& facts) {
  for (const std::string_view prefix : {"${path.module}/", "${path.root}/", "./"}) {
    if (text.starts_with(prefix)) text.remove_prefix(prefix.size());
  }
  if (!text.starts_with("../") && text != "..") return;
  // Of "../policies/${var.name}.json", the folder.
  if (const std::size_t unknown = text.find("${"); unknown != Text::npos) {
    text = text.substr(0, text.rfind('/', unknown));
  }
  facts.relative_paths.emplace(text);
}

class HclConfiner {
 public:
  HclConfiner(const std::string& source, ModuleFacts& facts) : text_(source), facts_(facts) {}

  std::string confine() {
    const HclOutline outline = outline_hcl(text_);
    for (const std::string& text : outline.strings) note_string(text, facts_);
    for (const HclItem& block : outline.items) {
      if (block.name == "terraform") confine_settings(block);
      if (block.labels.empty()) continue;
      if (block.name == "provider") confine_provider(block);
      if (block.name == "variable") facts_.variables.insert(block.labels[0]);
      if (block.name == "module") note_module(block.literal_of("source"), facts_);
      if (declares_resource(block.name)) read_resource(block);
      if (block.name != "check") continue;
      for (const HclItem& item : block.body) {
        if (item.name == "data" && !item.labels.empty()) read_resource(item);
      }
    }
    return text_;
  }

 private:
  std::string_view text_of(const HclItem& item) const {
    return std::string_view(text_).substr(item.begin, item.end - item.begin);
  }

  void remove(const HclItem& item, const std::string& name) {
    facts_.removed.insert(name);
    blank_out(text_, item);
  }

  void read_resource(const HclItem& block) {
    std::string provider;
    for (const HclItem& item : block.body) {
      if (item.name != "provider" || item.is_block) continue;
      const std::string_view value = trim(text_of(item).substr(text_of(item).find('=') + 1));
      provider = item.literal.value_or(std::string(value.substr(0, value.find_first_of(" \t#/"))));
    }
    note_resource(block.labels[0], provider, text_of(block), facts_);
  }

  void confine_settings(const HclItem& block) {
    for (const HclItem& item : block.body) {
      if (is_state_store(item.name)) remove(item, item.name);
      if (item.name != "required_providers") continue;
      for (const HclItem& requirement : item.body) confine_requirement(requirement);
    }
  }

  void confine_requirement(const HclItem& requirement) {
    facts_.providers_used.insert(requirement.name);
    if (requirement.literal) blank_out(text_, requirement);
    for (const HclItem& member : requirement.body) {
      if (member.name == "version") blank_out(text_, member);
      if (member.name == "source" && member.literal) {
        facts_.provider_sources[requirement.name] = *member.literal;
      }
    }
  }

  void confine_provider(const HclItem& block) {
    facts_.providers_used.insert(block.labels[0]);
    for (const HclItem& item : block.body) {
      const bool is_dynamic = item.name == "dynamic" && !item.labels.empty();
      const std::string& name = is_dynamic ? item.labels[0] : item.name;
      if (name == "version") blank_out(text_, item);
      if (leads_elsewhere(name)) remove(item, name);
    }
  }

  std::string text_;
  ModuleFacts& facts_;
};

// In the JSON syntax, a list of objects may stand wherever an object does.
template <typename Edit>
void edit_objects(Value& value, const Edit& edit) {
  if (value.is_object()) edit(value);
  if (!value.is_list()) return;
  for (Value& item : value.edit_items()) edit_objects(item, edit);
}

// `edit` gives false to have the member dropped. Null members and their order are kept.
template <typename Edit>
void edit_members(Value& value, const Edit& edit) {
  edit_objects(value, [&](Value& members) {
    Value kept = object();
    for (Member member : members.members()) {
      if (member.key == "//" || edit(member.key, member.value))
        kept.append(member.key, member.value);
    }
    members = kept;
  });
}

class JsonConfiner {
 public:
  explicit JsonConfiner(ModuleFacts& facts) : facts_(facts) {}

  std::string confine(const std::string& source) {
    const std::optional<Value> original = try_parse_json(source);
    if (!original) {
      facts_.unconfined.emplace_back("a .tf.json file that squall cannot read");
      return source;
    }
    note_strings(*original);
    Value document = *original;
    edit_members(document, [&](const std::string& kind, Value& blocks) {
      edit_members(blocks, [&](const std::string& name, Value& body) {
        return confine_block(kind, name, body);
      });
      return true;
    });
    return document == *original ? source : to_pretty_json(document);
  }

 private:
  void note_strings(const Value& value) {
    if (value.is_string()) note_string(value, facts_);
    for (const Value& item : value) note_strings(item);
    for (const Member& member : value.members()) note_strings(member.value);
  }

  bool remove(const std::string& name) {
    facts_.removed.insert(name);
    return false;
  }

  bool confine_block(const std::string& kind, const std::string& name, Value& body) {
    if (kind == "variable") facts_.variables.insert(name);
    if (kind == "module") {
      edit_objects(body, [&](Value& call) { note_module(call["source"], facts_); });
    }
    if (kind == "provider") {
      facts_.providers_used.insert(name);
      confine_provider(body);
    }
    if (declares_resource(kind)) {
      edit_members(body, [&](const std::string&, Value& resource) {
        note_resource(name, resource["provider"], to_json(resource), facts_);
        return true;
      });
    }
    if (kind != "terraform") return true;
    if (name == "required_providers") confine_requirements(body);
    return !is_state_store(name) || remove(name);
  }

  void confine_provider(Value& body) {
    edit_members(body, [&](const std::string& setting, Value& value) {
      if (setting == "dynamic") confine_provider(value);
      return leads_elsewhere(setting) ? remove(setting) : setting != "version";
    });
  }

  void confine_requirements(Value& body) {
    edit_members(body, [&](const std::string& name, Value& requirement) {
      facts_.providers_used.insert(name);
      if (!requirement.is_object()) return false;
      if (requirement.has("source")) facts_.provider_sources[name] = requirement["source"].str();
      requirement.erase("version");
      return true;
    });
  }

  ModuleFacts& facts_;
};

}  // namespace

bool is_configuration_file(Text name) {
  return !name.starts_with(".") && (name.ends_with(".tf") || name.ends_with(".tf.json") ||
                                    name.ends_with(".tofu") || name.ends_with(".tofu.json"));
}

std::string confine_file(Text name, const std::string& source, ModuleFacts& facts) {
  return name.ends_with(".json") ? JsonConfiner(facts).confine(source)
                                 : HclConfiner(source, facts).confine();
}

}  // namespace squall::runner
