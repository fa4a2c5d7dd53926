# The traffic of `sluice dev --demo`. The models and their answers are made up.
# Each caller draws a faulty sample with the chance given, and a sound one otherwise.
callers:
  - {model: coder-large, prompt: v8, faults: 0.15}
  - {model: coder-mini, prompt: v8, faults: 0.6}
  - {model: thinker-7b, prompt: v8, faults: 0.7}

sound:
  - contract: code_review
    version: v2
    expect: clean
    output: |
      {"summary": "Renames a helper and updates its callers.", "risk_level": "low", "issues": [], "merge_recommendation": "approve"}
  - contract: code_review
    version: v1
    expect: clean
    output: |
      ```json
      {"summary": "Adds paging to the invoice list.", "risk_level": "medium", "issues": [
        {"file": "billing/list.py", "line": 42, "severity": "medium", "category": "correctness",
         "problem": "The last page is skipped.", "suggestion": "Round the page count up."}]}
      ```
  - contract: code_review
    version: v2
    expect: clean
    output: |
      Here is my review, following guideline [1]:
      {"summary": "Builds a query from user input.", "risk_level": "high", "issues": [
        {"file": "api/search.go", "line": 17, "severity": "high", "category": "security",
         "problem": "The search term is pasted into SQL.", "suggestion": "Bind it as a parameter."}],
       "merge_recommendation": "block"}
      Let me know if you need more detail.
  - contract: code_review
    version: v1
    expect: clean
    output: |
      <think>A first draft: {"risk_level": "high"}. No, only comments change.</think>
      {"summary": "Corrects two comments.", "risk_level": "low", "issues": []}
  - contract: classification
    version: v1
    expect: clean
    output: |
      {"status": "insufficient_input", "category": null, "confidence": null, "tags": [], "reason": "The text is only a link."}
  - contract: classification
    version: v2
    expect: clean
    output: |
      {"status": "success", "category": "finance", "confidence": 0.92, "keywords": ["bonds", "rates"]}
  - contract: api_spec
    version: v1
    expect: clean
    output: |
      {"endpoint": "/orders", "method": "POST", "failureStatus": 422, "summary": "Places an order.",
       "validations": [{"field": "quantity", "type": "number", "required": true, "rule": "at least 1"}]}
  - contract: agent_action
    version: v1
    expect: clean
    output: |
      {"action": "create_draft"}

faulty:
  # A trailing comma and a comment.
  - contract: code_review
    version: v1
    expect: rule_repair
    output: |
      {"summary": "Raises the pool size.", // from 10 to 20
       "risk_level": "low", "issues": [],}
  # A Python dictionary.
  - contract: code_review
    version: v1
    expect: rule_repair
    output: |
      {'summary': 'Adds a retry loop.', 'risk_level': 'medium', 'issues': [{'file': 'sync.py', 'line': None,
       'severity': 'medium', 'category': 'reliability', 'problem': 'It never gives up.', 'suggestion': 'Stop after five tries.'}]}
  # A raw line break in a string.
  - contract: code_review
    version: v2
    expect: rule_repair
    output: |
      {"summary": "Splits the parser in two.
      Behaviour is unchanged.", "risk_level": "low", "issues": [], "merge_recommendation": "approve"}
  # Quotes inside a string.
  - contract: code_review
    version: v1
    expect: rule_repair
    output: |
      {"summary": "Renames the "fast" flag everywhere.", "risk_level": "low", "issues": []}
  # Keys and an enum in the wrong case, and a number as text.
  - contract: code_review
    version: v2
    expect: rule_repair
    output: |
      {"summary": "Caches exchange rates.", "riskLevel": "Medium", "issues": [
        {"file": "fx/cache.ts", "line": "88", "severity": "medium", "category": "correctness",
         "problem": "Entries never expire.", "suggestion": "Expire them hourly."}], "mergeRecommendation": "manual_review"}
  # A wrapper key.
  - contract: code_review
    version: v1
    expect: rule_repair
    output: |
      {"review": {"summary": "Removes dead code.", "risk_level": "low", "issues": []}}
  # The model finished, but forgot the last brace.
  - contract: code_review
    version: v1
    expect: rule_repair
    output: |
      {"summary": "Pins the base image.", "risk_level": "low", "issues": []
  # Cut off by the token limit.
  - contract: code_review
    version: v1
    expect: review
    finish: length
    output: |-
      {"summary": "Rewrites the session store.", "risk_level": "high", "issues": [{"file": "auth/session.rs", "sev
  # Two different answers.
  - contract: code_review
    version: v1
    expect: review
    output: |
      {"summary": "Changes the lock order.", "risk_level": "low", "issues": []}
      On second thought:
      {"summary": "Changes the lock order.", "risk_level": "high", "issues": []}
  # A value that the contract does not have.
  - contract: code_review
    version: v2
    expect: review
    output: |
      {"summary": "Drops a column.", "risk_level": "critical", "issues": [], "merge_recommendation": "block"}
  # A required field is missing.
  - contract: code_review
    version: v2
    expect: review
    output: |
      {"summary": "Upgrades the HTTP client.", "risk_level": "medium", "issues": []}
  # A prompt that still uses the old name of a field.
  - contract: classification
    version: v2
    expect: rule_repair
    output: |
      {"status": "success", "category": "tech", "confidence": 0.8, "tags": ["compilers"]}
  # Too unsure to act on.
  - contract: classification
    version: v2
    expect: review
    output: |
      {"status": "success", "category": "health", "confidence": 0.2, "keywords": []}
  # Well formed, but against a rule.
  - contract: api_spec
    version: v1
    expect: review
    output: |
      {"endpoint": "/orders", "method": "POST", "failureStatus": 500, "summary": "Places an order.",
       "validations": [{"field": "quantity", "type": "number", "required": true, "rule": "at least 1"}]}
  # An action that needs approval.
  - contract: agent_action
    version: v1
    expect: review
    output: |
      {"action": "delete_user", "user_id": "u-204"}
  # An action that is not allowed at all.
  - contract: agent_action
    version: v1
    expect: review
    output: |
      {"action": "drop_database"}
  # A refusal.
  - contract: code_review
    version: v2
    expect: review
    output: I'm sorry, but I can't review this change without the diff.
  # A version that does not exist.
  - contract: code_review
    version: v99
    expect: dead_letter
    output: |
      {"summary": "Sorts the imports.", "risk_level": "low", "issues": []}
