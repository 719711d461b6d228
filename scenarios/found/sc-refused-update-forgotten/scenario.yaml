# Found by `squall sweep`.
squall: 1
about: >-
  When UpdateProvisionedProduct is refused, the provider still stores the new parameters, and no read
  gives back the real ones. So the next apply has nothing to do, and the update is never made.

# Cause: resourceProvisionedProductUpdate puts the old `provisioning_parameters` back only when its
# waiter sees a failed status, not when the call itself fails.

providers:
  6.46.0: [silent]

steps:
  - terraform: apply
  - terraform: apply
    vars: {retention: long}
    rules:
      - call: servicecatalog:UpdateProvisionedProduct
        deny: true
    expect: {exit: 1, output: AccessDenied}
  - terraform: apply
    expect:
      calls: {servicecatalog:UpdateProvisionedProduct: 1}
    bugs:
      silent:
        exit: 0
        output: No changes
        calls: {servicecatalog:UpdateProvisionedProduct: 0}
