@import com.veni.webhooks.core.delivery.Replay
@import com.veni.webhooks.portal.Visit
@param Visit v
@param Replay replay
<div id="replay">
  @if(replay != null)
    <div class="note busy">
      @if(replay.finished())
        ${v.n(replay.done(), "%s dead letter went back into the queue.", "%s dead letters went back into the queue.")}
      @else
        ${v.t("Resending: %s of %s are back in the queue.", v.words.number(replay.done()), v.words.number(replay.total()))}
      @endif
      <progress value="${replay.finished() ? replay.total() : replay.done()}" max="${replay.total()}" aria-label="${v.t("Resend")}"></progress>
    </div>
  @endif
</div>
